"""Generate `kinesync/v1` from `proto/`, or with `--check`, fail if it is out of date."""

import argparse
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = Path("kinesync/v1")


def generated_files(root: Path) -> dict[str, str]:
    return {path.name: path.read_text("utf-8") for path in (root / PACKAGE).glob("*_pb2.py*")}


def compile_into(root: Path) -> None:
    sources = sorted(str(path) for path in (ROOT / "proto" / PACKAGE).glob("*.proto"))
    includes = [f"-I{ROOT / 'proto'}", f"-I{files('grpc_tools') / '_proto'}"]
    if protoc.main(["protoc", *includes, f"--python_out={root}", f"--pyi_out={root}", *sources]):
        sys.exit("protoc failed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_check = parser.parse_args().check
    with tempfile.TemporaryDirectory() as scratch:
        compile_into(Path(scratch))
        wanted, found = generated_files(Path(scratch)), generated_files(ROOT)
    if only_check and wanted != found:
        sys.exit(f"{PACKAGE} does not match proto/. Run: python scripts/generate_proto.py")
    for name in found.keys() - wanted.keys():
        (ROOT / PACKAGE / name).unlink()
    for name, text in wanted.items():
        if text != found.get(name):
            # In one step, since a running platform may import it at any moment.
            part = ROOT / PACKAGE / f"{name}.part"
            part.write_text(text, "utf-8", newline="\n")
            part.replace(ROOT / PACKAGE / name)


if __name__ == "__main__":
    main()
