"""Confine other people's code with bubblewrap.

Inside there is Python, the course's library and data, and an empty /tmp. There is no network, and
no other file, process or environment variable.
"""

import os
import shutil
import site
import subprocess
import sys
from functools import cache
from pathlib import Path

from melonlab.course import course_root

MEMORY_BYTES = 2 * 1024**3
FILE_BYTES = 50 * 1024**2
DISK_BYTES = 200 * 1024**2
PROCESSES = 96  # threads count too
NOBODY = 65534

PACKAGE = Path(__file__).parent.parent
SYSTEM = [
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/ld.so.cache",
    "/etc/alternatives",
]

# It runs first, inside. The limit on processes does not bind root, so root steps down, to a user
# of its own so that sandboxes do not share one allowance.
LIMITS = f"""
import os, resource, sys
if os.getuid() == 0:
    user = 2_000_000 + int(sys.argv[1])
    os.setgroups([]); os.setgid({NOBODY}); os.setuid(user)
limits = dict(AS={MEMORY_BYTES}, FSIZE={FILE_BYTES}, NPROC={PROCESSES}, NOFILE=256, CORE=0)
for name, most in limits.items():
    resource.setrlimit(getattr(resource, "RLIMIT_" + name), (most, most))
os.execv(sys.executable, [sys.executable, *sys.argv[2:]])
"""

ADVICE = (
    "Other people's code is marked only inside a sandbox, which needs Linux and bubblewrap 0.8 or "
    "later: `sudo apt-get install bubblewrap`. On Windows use WSL 2, and on macOS a Linux virtual "
    "machine. For work that you trust, such as your own, add --no-sandbox."
)


class NoSandboxError(RuntimeError):
    pass


def confined(arguments: list[str], identity: int) -> list[str]:
    """The command that runs Python with these arguments inside. No two running at the same
    time may have the same `identity`."""
    return [*_bubblewrap(), sys.executable, "-S", "-c", LIMITS, str(identity), *arguments]


def require_sandbox() -> None:
    command = confined(["-c", "import melonlab, nbval"], os.getpid())
    trial = subprocess.run(command, env={}, capture_output=True, text=True, errors="replace")
    if trial.returncode:
        raise NoSandboxError(f"The sandbox did not start: {trial.stderr.strip()[-500:]}\n{ADVICE}")


@cache
def _bubblewrap() -> list[str]:
    program = shutil.which("bwrap")
    if program is None:
        raise NoSandboxError(f"bubblewrap was not found. {ADVICE}")
    options = "--unshare-net --unshare-pid --unshare-ipc --unshare-uts --unshare-cgroup-try"
    options += " --die-with-parent --new-session --hostname sandbox --cap-drop ALL"
    if os.getuid() == 0:
        options += " --cap-add CAP_SETUID --cap-add CAP_SETGID"
    else:
        options += " --unshare-user --disable-userns"
    options += f" --proc /proc --dev /dev --perms 1777 --size {DISK_BYTES} --tmpfs /tmp"
    command = [program, *options.split(), "--setenv", "PYTHONPATH", str(PACKAGE.parent)]
    for path in sorted(filter(os.path.exists, _visible())):
        # Left to itself, bubblewrap makes parents that only their owner can enter.
        for parent in reversed(Path(path).parents[:-1]):
            command += ["--dir", str(parent)]
        command += ["--ro-bind", path, path]
    for folder in _hidden():
        command += ["--tmpfs", folder, "--remount-ro", folder]
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp", "--"]


def _visible() -> set[str]:
    """Not the whole of Python's prefix, which may be a folder that the teacher works in."""
    prefixes = {sys.prefix, sys.base_prefix}
    python = [Path(p, part) for p in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    packages = site.getsitepackages()
    return set(map(str, [*SYSTEM, *python, *packages, PACKAGE, course_root() / "data"]))


def _hidden() -> list[str]:
    """The references and mistakes; and the notebooks, which a wheel keeps inside the package."""
    folders = ["grading/exercises", "grading/questions"]
    folders += [f"_course/{name}" for name in ("chapters", "exercises", "solutions")]
    return [str(PACKAGE / name) for name in folders if (PACKAGE / name).is_dir()]
