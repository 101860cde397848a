import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_all_that_a_build_in_another_folder_needs(cli, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        assert {"LICENSE", "Nunito-OFL.txt"} <= {Path(name).name for name in archive.namelist()}
    env = {"PYTHONPATH": str(tmp_path / "site")}
    assert cli("new", "mine", env=env).returncode == 0
    assert cli("build", "fishin", "--paper", "a4", env=env).returncode == 0
    assert (tmp_path / "output" / "fishin-core" / "guide.html").stat().st_size > 100_000
    # Shows that the wheel's own files were the ones in use.
    (tmp_path / "site/printkit/_data/art/fishin/back.svg").unlink()
    assert "back.svg" in cli("check", "fishin", "--only", "cards", env=env).stderr
