from tools.site.book import build
from tools.sources import ROOT

build(ROOT / "site")
print(f"Open {ROOT / 'site' / 'index.html'}")
