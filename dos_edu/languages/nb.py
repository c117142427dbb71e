"""Norwegian (bokmål). `en.py` explains the fields and the roles."""

from dos_edu.languages.language import Language, numbered

LANGUAGE = Language(
    name="Norsk",
    browser_codes=("no", "nn"),
    letters="æøåé",
    has_decimal_comma=True,
    colon_divides=True,
    over_chooses=True,
    numbers=numbered(
        "null en/én/ett/ein to tre fire fem seks sju/syv åtte ni ti elleve tolv tretten fjorten "
        "femten seksten sytten atten nitten tjue/tyve tretti/tredve førti femti seksti sytti åtti "
        "nitti hundre tusen million/millioner milliard/milliarder",
        *(*range(20), *range(20, 100, 10), 100, 1000, 10**6, 10**9),
    ),
    fractions=numbered(
        "halv/halve/halvparten/halvdel tredel/tredjedel kvart/firedel/fjerdedel femdel/femtedel "
        "seksdel/sjettedel sjudel/sjuendedel åttedel/åttendedel nidel/niendedel tidel/tiendedel "
        "hundredel tusendel",
        *(*range(2, 11), 100, 1000),
    ),
    card_numbers=numbered(
        "en/én/ett/ener to/toer tre/treer fire/firer fem/femmer seks/sekser sju/syv/sjuer/syver "
        "åtte/åtter ni/nier ti/tier",
        *range(1, 11),
    ),
    cards={
        "red": "rød",
        "yellow": "gul",
        "green": "grønn",
        "blue": "blå",
        "red forms": "rødt røde rod roed",
        "yellow forms": "gult gule",
        "green forms": "grønt grønne gronn groenn",
        "blue forms": "blått bla blaa",
        "number ending": "-?er",
        "between cards": "og pluss e[nt] ett",
        "before color": "i",
        "card": "kort",
    },
    answers={
        "opening": "jeg_tror jeg_fikk kanskje altså nøyaktig svar",
        "closing": "tror_jeg",
        "equals": r"er er_lik lik blir gir (?<!pluss_)eller dvs\.?",
        "about": "cirka omtrent omlag om_lag rundt tilnærmet(?:_lik)?",
        "rounded": "avrundet omtrent ca",
        "decimal places": "desimaler",
        "and": "og",
        "and before tens": "og",
        "and a half": "og_en(?=_halv)",
        "fraction ending": "er",
        "plus or minus": "pluss?[_/]eller_minus",
        "percentage points": "prosentpoeng %[-_]?poeng",
        "points": "poeng",
        "units": """par(?:ene|et)? kort(?:ene|et)? kortpar tallpar hånd hender hendene måter?
            runder? rundene spill (?:dobbelt|enkelt|farge)?match(?:er)? tallvenner tiervenner
            kombinasjon(?:er)? mulighet(?:er)? valg utvalg utfall tilfeller? sett grupper? bunker?
            summer rekkefølger? poeng spillere? personer elever seier seire trekk forsøk håndtrykk
            ledd stk stykk(?:er)? sjanse sannsynlighet ulike forskjellige mulige totalt til_sammen
            tilsammen i_alt nøyaktig i_snitt i_gjennomsnitt per_hånd av_dem""",
        "before units": "av(?:_alle)?_",
        "between units": "_av_ _med_",
        "last units": "ganger gang",
    },
    signs={
        "%": "prosent pst",
        "+": "pluss",
        "*": "ganger gange ganget_med multiplisert_med",
        "/": "delt_på delt_med dividert_med",
        "^": "opphøyd_i",
        "^(2)": "i_andre i_annen",
        "^(3)": "i_tredje",
        "!": "fakultet",
        "√": "(?:kvadrat)?rot(?:en|a)?(?:_av)?",
        ":": "(?<=[0-9]_)til(?=_[0-9])",
        "out of": "ut_av",
        "of": "av(?:_de)?",
        "choose": "velg",
    },
    questions={
        "how many": "hvor_mange",
        "number of": "antall(?:et)?",
        "not counted": "prosent poeng",
        "before total": "av_(?:de_)?",
        "percent": "prosent",
        "score": "poeng",
    },
    currencies={"GBP": "pund", "NOK": r"kr\.? kroner? nok(?=_?[0-9]) (?<=[0-9]_)nok"},
    headers={
        "name": "navn namn",
        "pupil": "elev elever elevar eleven elevens barnet barnets deltaker deltakere",
        "first": "for fornavn fornamn førenamn",
        "middle": "mellomnavn mellomnamn",
        "last": "etternavn etternamn slektsnavn",
        "filler": "fullt fulle hele offisielt foretrukket på til og forbokstav",
        "other": """nummer klasse trinn gruppe basisgruppe alder epost adresse kjønn født
            fødselsdato bruker telefon mobil foresatt foresatte foresattes lærer kontaktlærer skole
            rolle""",
    },
    class_lists={
        "username": "bruker",
        "name": "navn namn",
        "preferred": "foretrukket",
        "initial": "forbokstav",
        "also names": "barnet dato",
        "title": r"""\w*klasse \w*liste \w*trinn \w*gruppe \w*skole skoleår \w*lærer elever kommune
            utskrift\w* skrevet antall totalt \w*navn""",
        "summary": """side av i alt totalt antall gutter jenter elever testelev [a-z]*snitt mulige?
            poeng dato samlet""",
        "page": "side",
        "of": "av",
        "genders": "gutt jente mann kvinne",
        "gender letters": "GJ MK",
    },
    spreadsheets={"months": "mai okt des", "truth values": "u?sann"},
    prose_numbers=numbered(
        "null en/én/ett to tre fire fem seks sju/syv åtte ni ti elleve tolv tjue hundre tusen",
        *(*range(13), 20, 100, 1000),
    ),
    prose_scales=numbered("tusen million milliard billion", 10**3, 10**6, 10**9, 10**12),
)
