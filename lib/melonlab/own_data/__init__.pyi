from .preparing import encoder as encoder
from .preparing import prepare as prepare
from .reports import report as report
