"""Each batch system's commands, against scripts that print what its manual describes."""

import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sandbox.errors import ClusterError
from sandbox.evolution.batch_jobs.systems import BATCH_SYSTEMS, Lsf, Pbs, Sge, Slurm
from tests.sandbox.evolution.clusters import until

RESPONSES = [
    ("slurm", "Submitted batch job 5000", "5000"),
    ("slurm", "Submitted batch job 5000 on cluster b2", "5000;b2"),
    ("pbs", "5000.head-1.example.org", "5000.head-1.example.org"),
    ("pbs", "5000[].head", "5000[].head"),
    ("sge", 'Your job 5000 ("evopitch-1") has been submitted', "5000"),
    ("sge", 'Your job-array 5000.1-4:1 ("evopitch-1") has been submitted', "5000"),
    ("lsf", "Job <5000> is submitted to default queue <normal>.", "5000"),
]
BARE_RESPONSES = [
    ("slurm", "5000", "5000"),  # --parsable
    ("slurm", "5000;b2", "5000;b2"),
    ("pbs", "5000", "5000"),  # Torque without the server's suffix
    ("sge", "5000", "5000"),  # -terse
]
BANNER_LINES = [
    "Welcome to Cluster3",
    "2027",
    "2027.01.08",
    "3.5 TB of your quota is used",
    "12 jobs are ahead of you",
    "\x1b[1;31mMaintenance at 09:00\x1b[0m",
    "",
]
PBS_LISTING = """
head:
                                                            Req'd  Req'd   Elap
Job ID          Username Queue    Jobname    SessID NDS TSK Memory Time  S Time
--------------- -------- -------- ---------- ------ --- --- ------ ----- - -----
12.a-long-serv* me       workq    evopitch-1    --    1   1    1gb 01:00 Q   --
13.head         me       workq    evopitch-1   4242   1   1    1gb 01:00 C 00:10
"""


@pytest.mark.parametrize(("name", "response", "expected"), RESPONSES)
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    before=st.lists(st.sampled_from(BANNER_LINES)), after=st.lists(st.sampled_from(BANNER_LINES))
)
def test_a_banner_is_not_parsed_as_the_job_id(commands, name, response, expected, before, after):
    system = BATCH_SYSTEMS[name]()
    (commands.directory / "output").write_text("\n".join([*before, response, *after]))
    commands.create_command(system.submit_command, "cat output")
    assert system.submit_job("script") == expected


@pytest.mark.parametrize(("name", "response", "expected"), BARE_RESPONSES)
def test_a_bare_job_id_is_parsed_after_a_banner(commands, name, response, expected):
    system = BATCH_SYSTEMS[name]()
    commands.create_command(
        system.submit_command, f"printf 'Cluster3\\r\\n\\033[0m{response}\\r\\n'"
    )
    assert system.submit_job("script") == expected


@pytest.mark.parametrize("name", BATCH_SYSTEMS)
@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "echo No such queue. >&2; exit 255",
            r"rejected the job \(exit status 255\): No such queue.$",
        ),
        ("echo Over quota.; exit 1", "rejected the job .*: Over quota.$"),
        ("printf 'caf\\351'; exit 1", "rejected the job .*: caf\ufffd$"),
        ("echo Welcome to Cluster3", "printed no job id; its output: Welcome to Cluster3$"),
    ],
)
def test_a_failed_submission_is_reported_with_its_output(commands, name, body, message):
    system = BATCH_SYSTEMS[name]()
    commands.create_command(system.submit_command, body)
    with pytest.raises(ClusterError, match=f"^{system.submit_command} {message}"):
        system.submit_job("script")


@pytest.mark.parametrize("name", BATCH_SYSTEMS)
def test_a_blocked_submission_is_killed_with_its_children(commands, monkeypatch, name):
    monkeypatch.setattr("sandbox.evolution.batch_jobs.systems._SUBMIT_TIMEOUT_SECONDS", 0.2)
    monkeypatch.setenv("BLOCKED_COMMAND", marker := str(commands.directory))
    system = BATCH_SYSTEMS[name]()
    commands.create_command(system.submit_command, "sleep 1000; echo 1")
    with pytest.raises(ClusterError, match=r"timed out after 0\.2 s"):
        system.submit_job("script")

    def count_commands():
        environments = (
            process.info["environ"] or {} for process in psutil.process_iter(["environ"])
        )
        return sum(environment.get("BLOCKED_COMMAND") == marker for environment in environments)

    until(lambda: count_commands() == 0)


@pytest.mark.parametrize("name", ["slurm", "pbs", "sge"])
def test_an_ambiguous_job_id_is_not_guessed(commands, name):
    system = BATCH_SYSTEMS[name]()
    commands.create_command(system.submit_command, "echo 5000; echo Core hours left:; echo 4711")
    with pytest.raises(ClusterError, match="several possible job ids: 5000 Core hours left: 4711"):
        system.submit_job("script")


def test_a_missing_command_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ClusterError, match="bsub: command not found; check `system`"):
        Lsf().submit_job("script")


@pytest.mark.parametrize(
    ("system", "body"),
    [(Lsf(), "cat > script; echo 'Job <1> is submitted'"), (Sge(), 'cp "$1" script; echo 1')],
)
def test_the_script_reaches_the_submit_command(commands, system, body):
    commands.create_command(system.submit_command, body)
    system.submit_job("#!/bin/sh\ntrue\n")
    assert (commands.directory / "script").read_text() == "#!/bin/sh\ntrue\n"


@pytest.mark.parametrize(
    ("name", "command", "body", "expected"),
    [
        ("slurm", "squeue", "echo 12", ["12"]),
        ("pbs", "qstat", f'echo "{PBS_LISTING}"', ["12"]),
        ("sge", "qstat", "echo job-ID prior; echo '   12 0.5 evopitch'", ["12"]),
        ("lsf", "bjobs", "echo JOBID; echo 12", ["12"]),
        ("lsf", "bjobs", "echo No unfinished job found >&2; exit 255", []),
    ],
)
def test_only_listed_and_unfinished_jobs_are_active(commands, name, command, body, expected):
    commands.create_command(command, body)
    assert BATCH_SYSTEMS[name]().select_active_jobs(["12", "13", "1"]) == expected


@pytest.mark.parametrize("name", BATCH_SYSTEMS)
def test_jobs_stay_active_while_the_server_is_down(commands, name):
    for command in ("squeue", "qstat", "bjobs"):
        commands.create_command(command, "echo Unable to contact the server >&2; exit 1")
    assert BATCH_SYSTEMS[name]().select_active_jobs(["12"]) == ["12"]


@pytest.mark.parametrize(
    ("name", "variable"),
    [
        ("slurm", "SQUEUE_STATES"),
        ("slurm", "SQUEUE_PARTITION"),
        ("slurm", "SQUEUE_FORMAT2"),
        ("slurm", "SCANCEL_STATE"),
        ("slurm", "SCANCEL_INTERACTIVE"),
        ("slurm", "SBATCH_WAIT"),
        ("slurm", "SBATCH_ARRAY_INX"),
        ("pbs", "PBS_QSTAT_EXECONLY"),
        ("pbs", "PBS_DPREFIX"),
        ("lsf", "LSB_BJOBS_FORMAT"),
        ("lsf", "BSUB_QUIET"),
        ("lsf", "BSUB_CHK_RESREQ"),
    ],
)
def test_a_variable_that_hides_jobs_reaches_no_command(commands, monkeypatch, name, variable):
    monkeypatch.setenv(variable, "1")
    monkeypatch.setenv("SITE_VARIABLE", "1")
    system = BATCH_SYSTEMS[name]()
    guard = f'[ -z "${variable}" ] && [ -n "$SITE_VARIABLE" ]'
    commands.create_command(
        system.submit_command, f"{guard} && echo 12 && echo 'Job <12> is submitted'"
    )
    commands.create_command(system.cancel_command, guard)
    for command in ("squeue", "qstat", "bjobs"):
        commands.create_command(command, f"if {guard}; then echo 12; fi")
    assert system.submit_job("script") == "12"
    assert system.select_active_jobs(["12", "13"]) == ["12"]
    assert system.cancel_jobs(["12"])


def test_a_slurm_variable_applies_only_where_the_script_omits_the_option(commands, monkeypatch):
    monkeypatch.setenv("SBATCH_PARTITION", "debug")
    monkeypatch.setenv("SBATCH_ACCOUNT", "lab")
    commands.create_command(
        "sbatch", 'echo "$SBATCH_PARTITION,$SBATCH_ACCOUNT" > variables; echo 1'
    )
    Slurm().submit_job("#!/bin/bash\n#SBATCH -p compute\n")
    assert (commands.directory / "variables").read_text() == ",lab\n"


def test_jobs_are_listed_for_the_real_user(commands, monkeypatch):
    for variable in ("USER", "LOGNAME"):
        monkeypatch.setenv(variable, "another-user")
    commands.create_command("squeue", 'case "$*" in *"-u $(id -un)") echo 12;; esac')
    assert Slurm().select_active_jobs(["12"]) == ["12"]


def test_an_sge_job_that_a_defaults_file_hides_is_active(commands):
    commands.create_command(
        "qstat",
        """case "$*" in
        "-j 12,13") echo "job_number:    12";;
        "-j 13") printf 'Following jobs do not exist: \\n13\\n' >&2; exit 1;;
        esac""",
    )
    assert Sge().select_active_jobs(["12", "13"]) == ["12"]
    assert Sge().select_active_jobs(["13"]) == []


def test_a_job_on_another_slurm_cluster_is_listed_and_cancelled_there(commands):
    commands.create_command(
        "squeue", 'case "$*" in *--clusters=b2*) echo CLUSTER: b2; echo 7;; esac'
    )
    commands.create_command("scancel")
    assert Slurm().select_active_jobs(["7;b2", "7"]) == ["7;b2"]
    assert Slurm().cancel_jobs(["7;b2", "5", "8;b2"])
    assert commands.read_calls("scancel") == ["5", "--clusters=b2 7 8"]


def test_a_job_on_another_pbs_server_is_listed_and_cancelled_there(commands):
    commands.create_command("qstat", 'case "$*" in *@other) echo 7.other;; esac')
    commands.create_command("qdel")
    system = Pbs(queue="workq@other")
    assert system.select_active_jobs(["7.other"]) == ["7.other"]
    assert system.cancel_jobs(["7.other"])
    assert commands.read_calls("qdel") == ["7.other"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("slurm", "--user={user_name} --name=evopitch-1"),
        ("pbs", "7.head 8.head"),
        ("sge", "evopitch-1"),
        ("lsf", "-J evopitch-1 0"),
    ],
)
def test_jobs_are_cancelled_by_name(commands, name, expected):
    system = BATCH_SYSTEMS[name]()
    commands.create_command(
        "qselect", 'case "$*" in *"-N evopitch-1") printf "%s\\n" 4711 7.head 8.head;; esac'
    )
    commands.create_command(system.cancel_command)
    system.cancel_jobs_by_name("evopitch-1")
    assert commands.read_calls(system.cancel_command) == [expected.format(**vars(system))]


@pytest.mark.parametrize("name", BATCH_SYSTEMS)
def test_the_cancel_command_never_runs_without_job_ids(commands, name):
    system = BATCH_SYSTEMS[name]()
    commands.create_command(system.cancel_command)
    assert system.cancel_jobs([])
    assert commands.read_calls(system.cancel_command) == []
