"""Submit, list and cancel batch jobs. It imports neither Numba nor Dask, so it starts quickly."""
