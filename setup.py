"""Install the collections in `proofs/` as `boundkit.proofs`, which pyproject.toml cannot find."""

from setuptools import find_packages, setup

collections = find_packages(include=["proofs", "proofs.*"])
setup(
    package_dir={"boundkit": "boundkit", "boundkit.proofs": "proofs"},
    packages=[
        *find_packages(include=["boundkit", "boundkit.*"]),
        *(f"boundkit.{name}" for name in collections),
    ],
)
