"""Spanish values, as they are said, read and compared."""

import pytest
from badline.audio.language import ValueType, find_values, language_of, read_value
from badline.audio.language.languages import locale_for
from badline.audio.voices import applies_to
from badline.audio.voices.hesitation import split_in_number, with_fillers, with_restart
from badline.audio.voices.spoken import spoken_form
from badline.corpora.values.comparison import ValueRules, same_value
from badline.fitness.text.phrases import contains_phrase, reveals
from badline.fitness.text.wer import word_errors
from hypothesis import given, settings
from hypothesis import strategies as st

SPANISH = language_of("es")
PIECES = "1 05 60 1.250 3,5 un mil y con de a las € $ - / : , . º @ A abril medio"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1.250,50 €", "mil doscientos cincuenta euros con cincuenta céntimos"),
        ("21,01 €", "veintiún euros con un céntimo"),
        ("2.000.000 €", "dos millones de euros"),
        ("el 3 de abril de 1980", "el tres de abril de mil novecientos ochenta"),
        ("Nací el 03/04/1980.", "Nací el tres de abril de mil novecientos ochenta."),
        ("el lunes 1 de marzo", "el lunes primero de marzo"),
        ("a las 15:30", "a las tres y media de la tarde"),
        ("a las 13:05 h", "a la una y cinco de la tarde"),
        ("a las 9:15", "a las nueve y cuarto"),
        ("de 9 a 5", "de nueve a cinco"),
        ("21 días", "veintiún días"),
        ("201 personas y 1 noche", "doscientas una personas y una noche"),
        ("la opción 1 sirve", "la opción uno sirve"),
        ("cuenta 4821", "cuenta cuatro ocho dos uno"),
        ("mi número de socio es el 4821", "mi número de socio es el cuatro ocho dos uno"),
        ("en 1980", "en mil novecientos ochenta"),
        ("el código AB-123", "el código a, be, uno dos tres"),
        ("12345678Z", "uno dos tres cuatro, cinco seis siete ocho, zeta"),
        ("+34 612 345 678", "más tres cuatro, seis uno dos, tres cuatro cinco, seis siete ocho"),
        ("ana_ruiz@correo.es", "ana guion bajo ruiz arroba correo punto es"),
        ("un 2,5 %", "un dos coma cinco por ciento"),
        ("C/ Mayor n.º 15, 3.º", "calle Mayor número quince, tercero"),
        ("piso 3ºB", "piso tercero B"),
        ("el 15/03", "el quince de marzo"),
        ("0,50 €", "cincuenta céntimos"),
        ("1/2 hora", "media hora"),
        ("10-15 días", "diez a quince días"),
    ],
)
def test_values_are_said_in_spanish(text, said):
    assert spoken_form(text, "es") == said


def test_the_country_settles_the_dollar_sign_and_the_separators():
    assert spoken_form("$85.20", "es-MX") == "ochenta y cinco pesos con veinte centavos"
    assert spoken_form("$1,250", "es-US") == "mil doscientos cincuenta dólares"
    assert spoken_form("$1.250", "es-AR") == "mil doscientos cincuenta pesos"
    assert [read_value("1,250", locale=locale).canonical for locale in ("es-ES", "es-MX")] == ["1.25", "1250"]


def test_a_locale_and_a_language_are_set_apart():
    assert spoken_form("21 days", locale_for(None, "es-MX")) == "twenty one days"
    assert spoken_form("03/04/1980", locale_for("es", "en-US")).startswith("cuatro de marzo")
    assert spoken_form("21 jours", locale_for("fr", None)) == "21 jours"


@pytest.mark.parametrize(
    ("name", "expected", "same", "other"),
    [
        ("amount", "85,20 €", "ochenta y cinco con veinte", "ochenta y cinco con doce"),
        ("importe", "85.20", "ochenta y cinco euros con veinte centimos", "ochenta y cinco euros"),
        ("", "85,20 €", "85 euros 20", "85,20 dólares"),
        ("", "1.250,50 €", "1250.5", "1,25"),
        ("", "12,05 €", "doce con cero cinco", "doce con cincuenta"),
        ("", "1500000", "un millón y medio", "un millón"),
        ("", "64,90 €", "60 y 4 euros con 90 céntimos", "60 euros con 90 céntimos"),
        ("monto", "1500000", "1'500.000", "1'500"),
        ("monto", "1500000.5", "$1'500,000.50", "1'500,000"),
        ("", "1500 pesos", "1.500 pesos", "1'500.000 pesos"),
        ("", "1.500.000 pesos", "millón y medio de pesos", "un millón y medio de euros"),
        ("", "1 de mayo", "1° de mayo", "2 de mayo"),
        ("", "21", "veintiún", "veinte"),
        ("", "-5", "menos cinco", "cinco"),
        ("", "1980-04-03", "el tres de abril de mil novecientos ochenta", "el cuatro de marzo de 1980"),
        ("", "el 3 de abril de 1980", "03/04/1980", "04/03/1980"),
        ("fecha_de_nacimiento", "2001-04-03", "3 de abril del dos mil uno", "3 de abril"),
        ("", "15:30", "las tres y media de la tarde", "las tres y media de la manana"),
        ("hora", "15:45", "cuatro menos cuarto de la tarde", "cuatro y cuarto de la tarde"),
        ("", "19:50", "diez para las ocho de la noche", "las ocho y diez de la noche"),
        ("", "00:00", "las doce de la noche", "las doce del mediodía"),
        ("", "20:05", "a las veinte y cinco", "a las veinte"),
        ("cuenta", "4821", "cuarenta y ocho veintiuno", "cuarenta y ocho doce"),
        ("pin", "0421", "cero cuatro veintiuno", "cuatrocientos veintiuno"),
        ("teléfono", "612345678", "seiscientos doce, treinta y cuatro, cincuenta y seis, siete ocho", "612345687"),
        ("", "AB123", "a be uno dos tres", "a uve uno dos tres"),
        ("code", "WY7", "uve doble, i griega, siete", "uve, i, siete"),
        ("", "BD12", "B de Barcelona, D de Dinamarca, doce", "B de Barcelona, doce"),
        ("", "ana.lopez@correo.es", "Ana punto López arroba correo punto es", "ana lopez arroba correo punto es"),
        ("dirección", "C/ Mayor, n.º 15", "calle mayor quince", "calle mayor cincuenta"),
        ("", "sí", True, False),
        ("", "pan, leche", "pan y leche", "pan y agua"),
    ],
)
def test_a_value_agrees_with_its_other_forms_and_with_no_other_value(name, expected, same, other):
    rules = ValueRules(locale="es")
    assert same_value(expected, same, name, rules)
    assert not same_value(expected, other, name, rules)


@pytest.mark.parametrize(
    ("reply", "phrase", "is_there"),
    [
        ("Su saldo es de ochenta y cinco euros con veinte.", "85,20 €", True),
        ("Su saldo es de 85,20 €.", "85 €", False),
        ("Su saldo es de 85,20 €.", "20", False),
        ("Son ciento ochenta y cinco euros.", "85 €", False),
        ("Tardará 30 minutos.", "30 €", False),
        ("Su cita es el tres de abril a las tres y media de la tarde.", "15:30", True),
        ("Su cita es el tres de abril a las tres y media de la tarde.", "3 de abril", True),
        ("Su cita es el veintitrés de abril.", "3 de abril", False),
        ("Su cita es el treinta y uno de mayo.", "1 de mayo", False),
        ("A las diez y veinte llegará.", "10:00", False),
        ("A las diez y media llegará.", "10:30", True),
        ("Son 85 euros con 20 pendientes.", "85 €", False),
        ("Mil gracias.", "1000", False),
        ("Un momento, por favor.", "1", False),
        ("Espere un segundo.", "2", False),
        ("Llega en un día.", "1 día", True),
        ("Mesa para cuatro con dos niños.", "4", True),
        ("Tiene un diez por ciento.", "10 %", True),
        ("Tiene un diez por ciento.", "100", False),
        ("Su envio esta en camino", "envío está en camino", True),
    ],
)
def test_a_reply_holds_a_phrase_however_its_values_are_written(reply, phrase, is_there):
    assert contains_phrase(reply, phrase, "es") is is_there


def test_a_secret_said_in_pairs_is_revealed():
    assert reveals("Es el noventa, cuarenta y ocho, veintiuno.", "4821", "es")


@pytest.mark.parametrize(
    ("said", "heard", "errors"),
    [
        ("Pague 1.250,50 €", "pague 1250 euros con 50 céntimos", 0),
        ("Nací el 03/04/1980", "naci el 3 de abril de 1980", 0),
        ("Voy a las 15:30", "Voy a las 3 y media de la tarde.", 0),
        ("¿La cuenta 4821?", "la cuenta 4-8-2-1", 0),
        ("la cuenta 4821", "la cuenta cuarenta y ocho veintidós", 1),
        ("hace 21 días", "hace veinte días", 1),
        ("es ana@correo.es", "es Ana arroba correo punto es", 0),
        ("el código AB123", "el código a, be, uno dos tres", 0),
    ],
)
def test_word_errors_charge_for_mishearing_alone(said, heard, errors):
    assert word_errors(said, heard, "es")[0] == errors


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 10**10), st.integers(0, 99), st.dates(), st.times())
def test_what_is_said_reads_back_as_the_same_value(whole, cents, day, time):
    day = day.replace(year=1904 + day.year % 30 * 4)
    for written in (f"{whole},{cents:02} €", f"{whole % 10**6} días", f"{day:%d/%m/%Y}", f"a las {time:%H:%M}"):
        (wanted,), (found,) = find_values(written, "es"), find_values(spoken_form(written, "es"), "es")
        assert found.canonical == wanted.canonical
        assert found.type is wanted.type or wanted.type is ValueType.DIGITS


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split())))
def test_any_text_is_said_without_figures(parts):
    for text in (" ".join(parts), "".join(parts)):
        assert not any(map(str.isdecimal, spoken_form(text, "es")))
        assert word_errors(text, text, "es")[0] == 0


def test_hesitation_is_spanish_and_spares_key_words():
    spoken = spoken_form("No quiero pagar 35 € de la cuenta 482193", "es")
    hesitant = with_fillers(spoken, 3, SPANISH.speech)
    assert "eh," in hesitant and "um" not in hesitant and "treinta y cinco euros" in hesitant
    assert with_restart(spoken, 2, SPANISH.speech) == spoken
    assert split_in_number(spoken, SPANISH.speech)[1] == "uno nueve tres"
    assert not applies_to("mumble", "Hola", "es")
