"""Point the README's Binder badge at this clone's git remote."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote, urlsplit

README = Path(__file__).parent.parent / "README.md"
SLOT = re.compile(r"(?<=<!-- binder -->\n).*?(?=<!-- /binder -->)", re.DOTALL)


def binder_url(remote: str) -> str:
    """The launch link. A user name or token in the remote never reaches it."""
    short = re.fullmatch(r"([\w.-]+@[\w.-]+):(?!//)(.+)", remote)  # git@host:owner/name
    parts = urlsplit(f"ssh://{short[1]}/{short[2]}" if short else remote)
    path = parts.path.strip("/").removesuffix(".git")
    if not parts.hostname or not path:
        raise ValueError("The remote 'origin' is not a web address, so Binder cannot fetch it.")
    if parts.hostname == "github.com":
        repository = f"gh/{quote(path)}"
    elif parts.hostname == "gitlab.com":
        repository = f"gl/{quote(path, safe='')}"
    else:
        port = f":{parts.port}" if parts.port and parts.scheme == "https" else ""
        repository = "git/" + quote(f"https://{parts.hostname}{port}/{path}.git", safe="")
    return f"https://mybinder.org/v2/{repository}/HEAD?urlpath=lab/tree/start.ipynb"


def fill(readme: Path) -> str:
    command = ["git", "remote", "get-url", "origin"]
    git = subprocess.run(command, cwd=readme.parent, capture_output=True, text=True)
    if git.returncode:
        raise ValueError("This clone has no remote 'origin'. Add it: git remote add origin URL")
    url = binder_url(git.stdout.strip())
    badge = f"[![Launch on Binder](https://mybinder.org/badge_logo.svg)]({url})\n"
    text, found = SLOT.subn(lambda _: badge, readme.read_text(encoding="utf-8"))
    if not found:
        raise ValueError("The README has lost its <!-- binder --> and <!-- /binder --> lines.")
    readme.write_text(text, encoding="utf-8")
    return url


if __name__ == "__main__":
    try:
        print(f"The badge now opens {fill(README)}")
    except ValueError as error:
        sys.exit(str(error))
