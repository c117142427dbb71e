"""English. This file names and explains every field and role, so a new language starts from it."""

from dos_edu.languages.language import UNIT, Language, numbered

_SMALL_NUMBERS_IN_PROSE = numbered(
    "zero/no/none/nothing one/once/first two/twice/second/both/half/pair/squared/squaring "
    "three/third four/fourth/quarter five/fifth six/sixes/sixth seven/seventh eight/eighth "
    "nine/ninth ten/tenth eleven twelve/dozen",
    *range(13),
)

LANGUAGE = Language(
    name="English",  # On the language's button.
    browser_codes=(),  # Other codes by which a browser may ask for it.
    letters="",  # Its lowercase letters besides a to z, if it has spaces.
    has_spaces=True,  # Between its words.
    has_decimal_comma=False,  # 1 234,5 and 25 %, and semicolons in a CSV file.
    colon_divides=False,  # Otherwise 1:5 is refused as a ratio.
    over_chooses=False,  # Whether "7 over 2" is C(7,2) rather than 7/2.
    # Plain words that are read only when this is the lesson's language: "to" is 2 in Norwegian.
    numbers=numbered(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy "
        "eighty ninety hundred thousand million billion",
        *(*range(20), *range(20, 100, 10), 100, 1000, 10**6, 10**9),
    ),
    number_characters={},  # Numerals that no other language could take for a word, such as 七.
    fractions=numbered(  # Plain words, each with its denominator.
        "half third quarter/fourth fifth sixth seventh eighth ninth tenth hundredth thousandth",
        *(*range(2, 11), 100, 1000),
    ),
    card_numbers=numbered(  # Plain words. The Wild # is 0.
        "hash one two three four five six seven eight nine ten", *range(11)
    ),
    # Typed cards, such as "a red seven and wild DOS".
    cards={
        # Plain names of the colors, which `Card` takes too. The catalog's names need no entry.
        **{"red": "", "yellow": "", "green": "", "blue": ""},
        # Plain inflections and other spellings of them.
        **{"red forms": "", "yellow forms": "", "green forms": "", "blue forms": ""},
        "color ending": "",  # What may follow any color.
        "number ending": "",  # What may follow any number.
        "between cards": "and plus an? the",
        "before color": "of in",  # "7 of red"
        "wild": "wild",
        "dos": "dos",
        "card": "card",
    },
    # Typed answers, such as "I think it is about twenty-one pairs".
    answers={
        "opening": r"""i_think i_get i_got maybe so exactly answer ans\.? therefore
            (?-i:A)\.(?!_?[a-z]) an?(?=_[0-9])""",
        "closing": "i_think",
        "equals": r"""is are equals is_equal_to makes gives it'?s that'?s (?<!plus_)or(?!_so)
            i\.e\.""",
        "about": r"about approx\.? approximately around roughly circa ca\.?",
        "rounded": "or_so ish roughly approx approximately rounded",  # After the number.
        "decimal places": r"d\.?p s\.?f decimals?(?:_places?)?",  # "0.18 (2 dp)"
        "a": "a",  # "a hundred"
        "and": "and",  # Plain, as in "a hundred and five".
        "and before tens": "",  # The "and" of "one and twenty", if people count so.
        "and a half": "",  # The "and a" of it, if that "a" is also the word for 1.
        "fraction ending": "s",  # "two thirds". Without it, "twenty fifth" is no fraction.
        "plus or minus": "pluss?[_/](?:or_)?minus",
        "percentage points": "percent(?:age)?_points? %[-_]?points?",
        "points": "points? pts? pp",
        # What is counted. These are skipped, so none may change the value as "dozen" would.
        "units": """pairs? cards? hands? ways? rounds? games? match(?:es)?
            (?:double|single|color)_match(?:es)? (?:number_)?bonds? combinations? combos?
            permutations? possibilit(?:y|ies) choices? options? outcomes? cases? sets? subsets?
            groups? piles? sums? orders? orderings? arrangements? selections? points? pts? players?
            people persons? students? pupils? wins? turns? moves? draws? deals? tests? trials? tries
            handshakes? partners? terms? copies items? pieces? pcs things? chance probability
            different distinct possible unique matching unordered ordered total in_total in_all
            altogether exactly on_average per_hand of_them of_the_time""",
        "before units": "of(?:_the|_all)?_",
        "between units": "_of_",
        "last units": "times",  # Units only at the end, and signs elsewhere.
        "before total": "of in",  # "85 hands in 100"
    },
    # The words for each sign in a typed answer.
    signs={
        "%": "percent per_cent pct",
        "+": "plus",
        "-": "minus negative",
        "*": "times multiplied_by",
        "/": "divided_by",
        "^": "to_the_power(?:_of)?",
        "^(2)": "squared",
        "^(3)": "cubed",
        "!": r"factorial(?!_?\()",
        "√": "(?:the_)?square_root_of sqrt root",
        "π": "pi",
        ":": "(?<=[0-9]_)to(?=_[0-9])",
        # After a unit, as in "3 pairs of 7 cards", "in" and "of" need not divide.
        "out of": f"(?<!{UNIT}_)in(?:_every)? out_of(?:_the|_every)?",
        "of": f"(?<!{UNIT}_)of(?:_the)?",
        "under": "",  # A fraction that names its denominator first.
        "choose": "choose (?<=[0-9_)])ncr(?=_?[0-9a-z])",
        "P": "(?<=[0-9_)])npr(?=_?[0-9])",
    },
    phrases={},  # Patterns in an answer whose word order is not that of signs, and their rewriting.
    # Words in a question that bear on how its answer is read. Most count inside a word too.
    questions={
        "how many": "how_many",  # The next word is then a unit.
        "number of": "number_of",
        "not counted": "percent points",  # "How many percent" asks for no count.
        "before total": "of_(?:the_)?",
        "margin": "margin plus_or_minus",
        "percent": "percent",
        "interval": "interval",
        "score": "point score",
    },
    # An answer may name a currency that its question names. A language may add a currency.
    currencies={
        "USD": r"\$ dollars? usd",
        "EUR": "€ euros? eur",
        "GBP": "£ pounds? gbp",
        "JPY": "[¥￥] yen jpy",
    },
    # Plain words in the header of a class list. A header is any run of them: "Pupil's first name".
    headers={
        "name": "name names",
        "pupil": """student students pupil pupils child childs children learner learners participant
            participants""",
        "first": "first given forename forenames",
        "middle": "middle",
        "last": "last family surname surnames",
        "filler": """legal preferred chosen official full complete display sortable initial initials
            of and s""",
        "other": """id no nr number class grade year group groups age email address gender sex
            birthday dob date birth nickname user login sis section homeroom role roles reg form upn
            admission phone status parent guardian mother father contact teacher tutor school
            course""",
    },
    class_lists={
        "username": "user login",  # In the header of a column of usernames.
        "name": "name",  # Of two headers for the same part of a name, one with this is better.
        "preferred": "preferred chosen",  # And one with this is best.
        "initial": "initial",  # Plain. The whole header of a column of initials.
        "also names": "child childs due first given last page",  # Plain. People are called so.
        "title": """class classlist list roster register grade year group room school teacher
            students pupils total exported printed generated report confidential continued term
            average (nick)?names?""",
        # A line made of nothing but these and numbers is no pupil.
        "summary": r"""points? possible totals? sub grand sum count average mean median overall
            class group range maximum minimum score page of in on roll number no date due end list
            report boys girls males? females? students pupils records rows present absent test
            student(?!\s*\d)""",
        "page": "page",
        "of": "of",  # "Page 1 of 2"
        "genders": "male female boy girl",
        "gender letters": "MFX BG",  # Each set of letters that a column of genders may hold.
    },
    # Names that a spreadsheet would turn into a date, such as "Jan 2", or into a truth value.
    spreadsheets={
        "months": "jan feb mar apr may jun jul aug sep oct nov dec",
        "truth values": "true false",
    },
    # For the check that a notebook's translation keeps the numbers of the English.
    prose_numbers={f"{word}s?": value for word, value in _SMALL_NUMBERS_IN_PROSE.items()}
    | numbered("twenty hundreds? thousands?", 20, 100, 1000),
    prose_scales=numbered("thousand million billion trillion", 10**3, 10**6, 10**9, 10**12),
    prose_article="",  # A pattern for digits that stand where English says "a" or "each".
)
