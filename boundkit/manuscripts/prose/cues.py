"""The words by which a proof changes what may be assumed.

Most of a proof's words give reasons, and restrict nothing. Those that do restrict are found by
these cues, and must then be understood like a hypothesis, or no later line is refuted.
"""

from .sentences import cue

_EXTREME = r"larger|smaller|bigger|greater|lesser|largest|smallest|biggest|greatest|closest|nearest"
_KIND = r"unit|diagonal|positive|negative|non-?negative|non-?zero|even|odd|equal|large|small|sorted"

# These restrict the lines after them, in ways that are not read.
RESTRICTS = cue(
    rf"""contradict\w*|contrary|contraposit\w+|absurd|converse(ly)?|false|induct\w+|base|recursi\w+
    |homogene\w+|(re-?)?scal(e|ed|ing)|(re)?normali[sz]\w+|invarian\w+|permut\w+|by symmetry
    |sort(ed|ing)?|re-?(label|number|order)\w*|order(ing)? (the|them|\$)|ordered|swap\w* \$
    |diagonali[sz]\w+|rotat\w+|(eigen)?basis|translat\w+|cent(er|r)(e|ed|ing)?|restrict\w*
    |shift(ing)?(?! (the |of )?(summation )?ind)|reduc\w+ (\S+ )?to the|(can|may) reduce
    |event|surely|with (\w+ )?probability|sufficiently|(large|small|big) enough|eventually
    |asymptotic\w*|limit|(suffices|enough|sufficient|only (need|have)|need only)
    (?! to (show|prove|check|verify|bound))|case(?! analysis)|elsewhere|outside|regime|region
    |(treat|consider|handle|look at|focus on|deal with|start with|begin with|take|work with)
    ( \S+){{0,2}} ({_KIND})|remains (to (treat|consider|handle)|the)|the rest(?! (is|follows|of))
    |(call|say|name)( \S+){{0,4}} \$|\$ (is|be|for|denotes?)( \w+)? ({_EXTREME})
    |redefin\w+|renam\w+|abus\w+|replac\w+ \$ (by|with)|for some|exists?|there (is|are) (an?|some)
    |whether|(condition|constraint|requirement|equation)s?$|(low|high)er-order|neglect\w*|ignor\w+
    |approximat\w+|roughly|heuristic\w*|informally|(for|on|to) the others|only \$
    |remaining (values|\$)
    |(small|large|big|short|long) (\$|values|steps|ones)
    |unless|either|\$ (, )?or|or \$|cannot (be|hold|have)"""
)
# These fix a symbol at a value that is not given. If one is named, they bear on its lines alone.
FIXES = cue(
    r"""optimi[sz]\w+|optim(al|um)|m(in|ax)imi[sz]\w+|extrem\w+|worst|best|tun(e|ed|ing)|balanc\w+
    |(m(in|ax)imum|smallest|largest|least|greatest) (is|at|when|occurs|over)|peaks?|attain\w*
    |equat(e|ing)|solv\w+(?!( \S+){0,2} (quadratic|inequality))|stationary|critical|roots? of
    |(derivative|gradient)( \S+){0,3} (zero|vanish\w*)|equality (holds|in|if)|agree|coincide
    |(this|that|our|the|a|such) (\w+ )?(choice|value of)|cho(ose|osing|sen)|pick\w*"""
)
ASSUMES = cue(
    r"""suppos\w+|assum(e|ed|ing)|if|when|whenever|provided|as (long|soon) as|wlog|w\.l\.o\.g
    |without (any )?loss of generality|may (take|set)"""
)
ASIDES = cue(
    r"""without (any )?loss of generality|wlog|w\.l\.o\.g|may|can|instead|again|on the other hand
    |by (homogeneity|symmetry|scaling)(?= (, )?(we|assume|suppose))
    |(be )?as (above|before|in the (statement|lemma|theorem|proposition))"""
)
LASTING = cue(r"suppos\w+|assum\w+|case|wlog|w\.l\.o\.g|without|may")
OTHERWISE = cue(r"otherwise|else|if not")
DISMISSES = cue(r"trivial\w*|obvious\w*|nothing|immediate\w*|done")
MAY_DISMISS = cue(r"clear(ly)?|holds|true|easy")
STILL_TO_DO = cue(r"enough|suffices|sufficient|remains|need|will")
# Something is said of a symbol, which may be all that makes the next step true.
DESCRIBES = cue(
    r"""(?<!in )(?<!to )\$ (is|are|was|were|lies?|has|have|satisf\w+|belongs?)( (?!,|\$|and)\S+)+
    |(definitions?|values?|propert\w+|construction) of \$"""
)
# A supposition ends where the sentence goes on with what is done with it.
APPLIES = cue(
    r"""(?<=\$ ), (we|one) (?!(\w+ )?(assume|suppose|let|set|define|write|take|choose))\w+
    |(?<=\$ )((, )?and (compute|expand)|to (get|obtain|see|arrive))
    |(?<=\$ )in(to)? (\[ref\]|\( \[ref\]|(\S+ ){1,3}(inequality|identity|bound|formula))"""
)
# After "set", "let" and their kin, these words lead to a step, unless the sentence stipulates.
LEADS_TO_A_STEP = cue(
    r"(:|write|compute|expand|(note|observe|notice) that|to (get|obtain|see that|arrive at))$"
)
STIPULATES = cue(
    r"""cho+s\w+|pick|where|case|(such|so) that|conditions?|constraints?|equations?|find|following
    |satisf\w+|obey\w*|solv\w+|solutions?|roots?|propert\w+|problem|requir\w+|event|implicitly
    |equal|assumptions?|simplif\w+|situation|possibilit\w+|relation|the (first|second|other) :$
    |would|might|tempting|not
    |(by|via|through|be|with|follows) :$|\$ :$"""
)
POINTS_OUT = cue(
    r"""((now|next|first|finally|also) (, )?)?((observe|note|notice) that|(indeed|clearly)( ,)?
    |by( (?!assum|hypoth|defin|construct|choice)[^\s$,]+){1,7} ,)"""
)
LEAVES_IT_ASSERTED = cue(r"(, )?(and|so|hence|whence|which|since|because|by|for)")
LOOKS_AHEAD = cue(
    r"""(, )?(and (optimi[sz]|m(in|ax)imi[sz]|tun|balanc)ing(?!.* (since|because|as|if|when) )
    |with equality (if|iff|when|only|exactly|at))"""
)
THIS_CASE = cue(r"in (this|that|which) case")
NAMES_ANEW = cue(
    r"(let|write|denote|define|set|put)( the( \S+){1,3})?( by)? \$(?!.* (and|assum\w+|suppos\w+) )"
)
EVERY_CASE = cue(r"in (both|all|either|any|each) cases?")
REASON = cue(
    r"""since|because|as(?! (long|soon|above|before|in the))|by|using|use[ds]?|recall\w*|note
    |observe|which|apply\w*
    |where(?! \$( (is|are|be|denotes?|,|and)|$))"""
)
EXPLAINS_THE_LAST = cue(r"here|this|above|(in )?the (\w+ )?(step|inequality|equality|line)s?")

# A phrase that says where a step holds, unless it only says which part of the proof this is.
PLACES = cue(
    r"""(, |and |but |now )?(for|on|in|at|near|below|above|beyond|under|over|within|inside|past
    |between|around|after|before|until|along|away|close|there|up to)"""
)
SIGNPOSTS = cue(
    r"""for (the|this|that|our|part|each term|every term|brevity|convenience|completeness|short
    |simplicity|example|instance|\[ref\]|\()|on (the (one|other) hand|both sides|the (left|right))
    |in (particular|total|turn|fact|addition|short|summary|detail|order|view|light|other words
    |terms|words|the (same way|\w+ (step|line|sum|term|inequality))|\[ref\]|both|all|either|any)
    |there is nothing|at (last|once|this (point|stage))|at$|after \w+ing|after (some|a little)
    |under (the|our) (assumption|hypothes)\w+"""
)
