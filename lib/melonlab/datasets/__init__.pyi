from .reading import read_table as read_table
from .tables import MELON_DOMAINS as MELON_DOMAINS
from .tables import load as load
from .toy import CLOUDS as CLOUDS
from .toy import cloud as cloud
