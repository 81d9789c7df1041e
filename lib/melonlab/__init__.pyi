from . import clustering as clustering
from . import concepts as concepts
from . import datasets as datasets
from . import figures as figures
from .grading.checking import check as check
from .grading.checking import hint as hint
from .grading.quizzes import quiz as quiz
from .listing import show_source as show_source
