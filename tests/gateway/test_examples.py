"""The example programs are built, and run against real gateways."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest

from kinesync.body import joint_positions, to_skeleton
from kinesync.messages import SkeletonLost
from tests.gateway.support import Platform, next_of
from tests.support import ROOT, wait_until

EXAMPLES = ROOT / "examples/gateway"
WIRING = """
    modules:
      partner:
        use: bridges.grpc
        with: {port: "${partner}", publishes: &both [Skeleton, SkeletonLost], reads: {shadows: *both}}
        inputs: {shadows: shadow}
      shadow:
        use: bridges.grpc
        with:
          {port: "${shadow}", encrypt: ENCRYPT, credentials: keys,
           publishes: *both, reads: {partner: *both}, program: {aside: 1.5}}
        inputs: {partner: partner}
"""


def require(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}: see docs/gateway.md for the Debian packages")


def build(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def python(_):
    return [sys.executable, EXAMPLES / "shadow.py"]


def cpp(folder):
    require("cmake", "c++", "pkg-config", "protoc", "grpc_cpp_plugin")
    build("cmake", "-S", EXAMPLES / "cpp", "-B", folder)
    build("cmake", "--build", folder, "--parallel", "2")
    return [folder / "shadow"]


def java(folder):
    require("javac", "protoc", "grpc_java_plugin")
    build("sh", EXAMPLES / "java/build.sh", folder)
    return ["java", "-jar", folder / "shadow.jar"]


@contextmanager
def running(*command):
    with subprocess.Popen(command) as program:
        try:
            yield program
        finally:
            program.kill()


def shadow_of(partner, pose, time):
    """A pose is a stream, so it is sent until one gets through."""
    answers = []

    def is_answered():
        partner.publish(pose, time=time)
        answers.append(partner.receive(0.1))
        return answers[-1] is not None

    wait_until(is_answered)
    return answers[-1].message


@pytest.mark.parametrize(("language", "encrypt"), [(python, True), (cpp, True), (java, False)])
def test_an_example_is_a_module_even_after_its_gateway_is_killed(tmp_path, language, encrypt):
    """Java goes without TLS, as Debian's Netty cannot negotiate HTTP/2 over it."""
    platform = Platform(tmp_path, WIRING.replace("ENCRYPT", str(encrypt)), "partner", "shadow")
    command = language(tmp_path / "build")
    files = (tmp_path / "keys/certificate.pem", tmp_path / "keys/token") if encrypt else ()
    positions = np.arange(45.0).reshape(15, 3)
    with platform, platform.client("partner") as partner:
        # The first waits for the program to start, and is over gRPC's usual limit of 4 MB.
        bodies = ["x" * 5_000_000, *map(str, range(20))]
        partner.publish(SkeletonLost(body=bodies[0]))
        with running(*command, platform.address("shadow"), *files) as program:
            assert next_of(partner, SkeletonLost).body == f"shadow-{bodies[0]}"
            shadow = shadow_of(partner, to_skeleton(positions, "person"), time := partner.now)
            assert (shadow.body, shadow.envelope.source, shadow.envelope.time) == (
                "shadow-person",
                "shadow",
                time,
            )
            assert (joint_positions(shadow) - positions == [1.5, 0, 0]).all()

            platform.kill("shadow")
            for body in bodies[1:]:
                partner.publish(SkeletonLost(body=body))
            # The gateway that restarts publishes the program's last states again.
            assert [next_of(partner, SkeletonLost).body for _ in bodies] == [
                f"shadow-{body}" for body in bodies
            ]
            assert program.poll() is None
            wait_until(lambda: "'shadow' is connected again" in platform.log)
            status = platform.status("shadow")
            assert (status.lost, status.malformed) == (0, 0)
