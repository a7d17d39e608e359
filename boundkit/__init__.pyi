from . import estimators as estimators
from . import spaces as spaces
from . import strategies as strategies
from . import testing as testing
from .claims.audit import audit as audit
from .claims.claim import Claim as Claim
from .claims.collection import claim as claim
from .comparing.compare import compare as compare
from .comparing.regimes import regimes as regimes
from .comparing.sample_size import sample_size as sample_size
from .comparing.simplify import simplify as simplify
from .comparing.solve import solve as solve
from .display import blocks as blocks
from .errors import BoundkitError as BoundkitError
from .formulas.rate import Rate as Rate
from .formulas.rate import rate as rate
from .lemmas.lemma import lemma as lemma
from .results import Output as Output
from .results import Result as Result
from .results import Verdict as Verdict
from .running.memory import require_memory as require_memory
from .search.falsify import falsify as falsify
from .statements.finding import Finding as Finding
from .statements.parameters import sweep as sweep
from .tables.check import check as check

__version__: str
