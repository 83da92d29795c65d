"""Runs Zensical, which adds the navigation, the search and the theme."""

import json
import os
import subprocess
import sys
from pathlib import Path

from .course import BookError

BOOK = Path(__file__).resolve().parent.parent
STYLES = ["page", "code", "contents", "figures", "live"]
SCRIPTS = ["answers", "figure", "strides", "broadcast-rule", "broadcasting", "backward", "quiz"]
SCRIPTS += ["library-worker", "live", "live-names", "live-gradients", "live-models"]


def palette(media: str, scheme: str, icon: str, action: str) -> dict[str, object]:
    return {
        "media": media,
        "scheme": scheme,
        "primary": "custom",
        "accent": "custom",
        "toggle": {"icon": f"lucide/{icon}", "name": action},
    }


def settings(navigation: list[object]) -> dict[str, object]:
    return {
        "site_name": "Gradus",
        "nav": navigation,
        "theme": {
            "font": False,
            "logo": "assets/logo.svg",
            "favicon": "assets/logo.svg",
            "features": ["navigation.footer", "navigation.sections", "content.code.copy"],
            "palette": [
                palette("(prefers-color-scheme)", "default", "sun-moon", "Use light pages"),
                palette("(prefers-color-scheme: light)", "default", "sun", "Use dark pages"),
                palette("(prefers-color-scheme: dark)", "slate", "moon", "Follow the system"),
            ],
        },
        "plugins": ["search", "offline"],
        "markdown_extensions": ["website.passthrough"],
        "validation": False,
        # Without a polyfill of this name, the offline plugin loads one from the network.
        "extra": {"generator": False, "polyfills": ["assets/iframe-worker.js"]},
        "extra_css": [f"assets/{name}.css" for name in STYLES],
        "extra_javascript": [f"assets/{name}.js" for name in SCRIPTS],
    }


def generate(project: Path, navigation: list[object]) -> Path:
    """Turns the pages in `project`/docs into a site, and returns its folder."""
    text = json.dumps(settings(navigation), ensure_ascii=False)  # JSON is YAML
    (project / "mkdocs.yml").write_text(text, encoding="utf-8")
    result = subprocess.run(
        [sys.executable, "-B", "-m", "zensical", "build"],
        cwd=project,
        env={**os.environ, "PYTHONPATH": str(BOOK)},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    site = project / "site"
    if result.returncode != 0 or not (site / "index.html").is_file():
        raise BookError(f"Zensical failed:\n{result.stdout}{result.stderr}")
    (site / "404.html").unlink(missing_ok=True)  # its links assume the root of a web server
    return site
