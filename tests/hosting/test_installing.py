import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.hosting.servers import CHECKOUT, Guest, environment, serving

pytestmark = pytest.mark.deploy


def check_the_site(venv, folder):
    with serving(environment(folder), command=venv / "bin/cassino") as (site,):
        guest = Guest()
        guest.play(site)
        assets = re.findall(r'"(/static/[^"]+\.[0-9a-f]{12}\.(css|js))"', guest.page)
        assert {kind for _, kind in assets} == {"css", "js"}
        assert all(guest.get(site + path) for path, _ in assets)
        assert re.search(r'href="/learn/[\w-]+/1/"', guest.get(site + "/learn/"))
    assert len(list(venv.glob("lib/*/site-packages/game/mina/weights/*.npz"))) == 3


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_empty_environment_serves_a_playable_site(source, tmp_path):
    subprocess.check_call([sys.executable, "-m", "venv", tmp_path / "venv"])
    pip, package = [tmp_path / "venv/bin/pip", "--quiet"], f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        subprocess.check_call([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, CHECKOUT])
        (package,) = tmp_path.glob("*.whl")
    subprocess.check_call([*pip, "install", "--no-compile", package])
    check_the_site(tmp_path / "venv", tmp_path / "data")


def test_the_dockerfiles_build_stage_makes_a_playable_site(tmp_path):
    venv, source = tmp_path / "venv", tmp_path / "src"
    source.mkdir()
    stage = (CHECKOUT / "Dockerfile").read_text().replace("\\\n", "").split("\nFROM ")[0]
    env = os.environ | {"PATH": f"{sys.prefix}/bin:{os.environ['PATH']}"}
    for step, text in re.findall(r"^(COPY|RUN) (.*)", stage, re.MULTILINE):
        if step == "RUN":
            script = text.replace("/opt/cassino", str(venv))
            subprocess.check_call(script, shell=True, cwd=source, env=env)
            continue
        *names, target = text.split()
        for name in names:
            assert f"!{name}" in (CHECKOUT / ".dockerignore").read_text().split()
            copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
            copy(CHECKOUT / name, source / target)
    shutil.rmtree(source)
    check_the_site(venv, tmp_path / "data")
