import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.hosting.servers import CHECKOUT, Guest, environment, serving

pytestmark = pytest.mark.deploy


def check_the_spanish(site):
    guest = Guest()
    guest.browser.addheaders = [("Accept-Language", "es-DO")]
    guest.play(site)
    assert '<html lang="es"' in guest.page
    assert "Tu turno" in guest.page


def check_the_site(venv, folder):
    # With nothing on the PATH, there is no gettext to compile the catalogues.
    with serving(environment(folder, PATH=""), command=venv / "bin/cassino") as (site,):
        guest = Guest()
        guest.play(site)
        assets = re.findall(r'"(/static/[^"]+\.[0-9a-f]{12}\.(css|js))"', guest.page)
        assert {kind for _, kind in assets} == {"css", "js"}
        assert all(guest.get(site + path) for path, _ in assets)
        assert re.search(r'href="/learn/[\w-]+/1/"', guest.get(site + "/learn/"))
        check_the_spanish(site)
    assert len(list(venv.glob("lib/*/site-packages/game/mina/evaluation/weights.npz"))) == 1


def test_a_checkout_speaks_spanish_without_gettext(tmp_path):
    with serving(environment(tmp_path, PATH="")) as (site,):
        check_the_spanish(site)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_empty_environment_serves_a_playable_site(source, tmp_path):
    subprocess.check_call([sys.executable, "-m", "venv", tmp_path / "venv"])
    pip, package = [tmp_path / "venv/bin/pip", "--quiet"], f"git+{CHECKOUT.as_uri()}"
    # The build has git, and no gettext either.
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    env = os.environ | {"PATH": str(tmp_path / "bin")}
    if source == "wheel":
        build = ["wheel", "--no-deps", "--wheel-dir", tmp_path, CHECKOUT]
        subprocess.check_call([*pip, *build], env=env)
        (package,) = tmp_path.glob("*.whl")
    subprocess.check_call([*pip, "install", "--no-compile", package], env=env)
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
