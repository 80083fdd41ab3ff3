"""Sets Kinesync up in `.venv`, and runs it. It needs nothing but Python 3.11 or later.

python3 start.py                     the default scenario
python3 start.py --partner take.bvh  options go to `kinesync run`
python3 start.py check --graph       any other `kinesync` command
python3 start.py test                the tests; options go to pytest
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def fingerprint() -> str:
    """Changes when the install must be done again. Python sources are used in place, so they do not count."""
    files = [ROOT / "pyproject.toml", ROOT / "setup.py", *ROOT.glob("web/*.*"), *ROOT.glob("web/src/**/*.*")]
    return hashlib.sha256(bytes(ROOT) + b"".join(path.read_bytes() for path in sorted(files))).hexdigest()


def step(title: str, *command: object, otherwise: str = "") -> None:
    """Run a command behind a growing row of dots. What it says is shown only if it fails.

    A failure ends the install, unless there is something to say `otherwise`.
    """
    print(f"  {title} ", end="", flush=True)
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        with subprocess.Popen(list(map(str, command)), cwd=ROOT, stdout=output, stderr=output) as process:
            while process.returncode is None:
                try:
                    process.wait(timeout=2)
                except subprocess.TimeoutExpired:
                    print(".", end="", flush=True)
        print(" failed" if process.returncode else " done", flush=True)
        if process.returncode and otherwise:
            print(f"  {otherwise}", flush=True)
        elif process.returncode:
            output.seek(0)
            sys.exit(
                f"{output.read()}The install failed for the reason above. Mend that, and run this again."
            )


def install(extra: str) -> None:
    stamp = ENVIRONMENT / f"installed-{extra or 'base'}"
    if stamp.exists() and stamp.read_text() == fingerprint() and (ROOT / "modules/stage/static").is_dir():
        return
    try:
        print(f"Installing Kinesync into {ENVIRONMENT}. This takes a minute, once.", flush=True)
        step("Making the environment", sys.executable, "-m", "venv", ENVIRONMENT)
        pip = (PYTHON, "-m", "pip", "install", "--quiet", "--no-input")
        step("Fetching packages and building the stage", *pip, "--editable", f".[{extra}]" if extra else ".")
        without = "Some systems have none. Everything but the camera will work."
        step("Fetching the camera's packages", *pip, "kinesync[webcam]", otherwise=without)
        without = "Some systems have none. Everything but the scenarios in a shared world will work."
        step("Fetching the shared world's packages", *pip, "kinesync[world]", otherwise=without)
        without = "Everything but reports, sweeps and the results of studies will work."
        step("Fetching the packages for results", *pip, "kinesync[results]", otherwise=without)
        # pip does this for a plain install. Every module's process starts the sooner for it.
        step("Compiling", PYTHON, "-m", "compileall", "-q", "kinesync", "modules")
    except KeyboardInterrupt:
        print("\nThe install was interrupted. Run this again to finish it.", file=sys.stderr)
        sys.exit(130)
    stamp.write_text(fingerprint())
    (ENVIRONMENT / "installed-base").write_text(fingerprint())


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Kinesync needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "2", *arguments[1:]]
    else:
        install("")
        names_command = arguments and (not arguments[0].startswith("-") or arguments[0] in ("-h", "--help"))
        command = [str(PYTHON), "-m", "kinesync", *([] if names_command else ["run"]), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    with subprocess.Popen(command) as process:
        while process.returncode is None:
            try:
                process.wait()
            except KeyboardInterrupt:
                continue  # The command got it too, and is stopping its modules.
    sys.exit(process.returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
