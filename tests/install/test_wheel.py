"""The course as someone gets it who has no clone: a wheel, in an environment of its own."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from lecture_lib.locations import COURSE

pytestmark = pytest.mark.install


def run(*command, cwd):
    environment = os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


def test_the_wheel_gives_a_whole_course_on_the_newest_versions_allowed(tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", COURSE, cwd=tmp_path)
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(tmp_path / "env")
    python = builder.ensure_directories(tmp_path / "env").env_exec_cmd
    command = Path(python).with_name("lecture-lib")
    run(python, "-m", "pip", "install", *tmp_path.glob("*.whl"), cwd=tmp_path)

    run(command, "init", "student", cwd=tmp_path)
    assert not list(tmp_path.glob("student/**/solutions"))
    report = run(python, "-m", "pytest", "--nbval", cwd=tmp_path / "student")
    assert "13_pipeline.ipynb" in report and "hw6_softmax.ipynb" in report

    run(command, "init", "staff", "--instructor", cwd=tmp_path)
    staff = tmp_path / "staff"
    assert "00_start_here.ipynb" in run(command, "build", "00", cwd=staff)
    run(command, "export", "site", cwd=staff)
    assert (staff / "site/13_pipeline.html").exists()
