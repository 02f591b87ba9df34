"""A veterinary clinic's line, in the informal Spanish of Buenos Aires, and copies of it with one fault each."""

import re
from typing import Any

from badline.audio.language import ValueType, find_values
from badline.audio.language.phrases import unaccented

TASKS = {
    "anular_turno": (r"anul|cancel|de baja", ("codigo",)),
    "encargar_alimento": (r"alimento|bolsa|comida", ("tamano", "bolsas", "barrio")),
    "abonar_deuda": (r"pagar|abonar|deuda", ("dni", "monto")),
    "sacar_turno": (r"turno|cita|vacun", ("mascota", "primera", "dia", "hora")),
}
QUESTIONS = {
    "codigo": ("Dale. Pasame el código del turno, porfa.", "¿Tenés a mano el código? Decímelo."),
    "tamano": ("Tenemos bolsa chica, mediana o grande. ¿Cuál llevás?", "¿La querés chica, mediana o grande?"),
    "bolsas": ("Bárbaro. ¿Cuántas te mando?", "¿Y cuántas bolsas van a ser?"),
    "barrio": ("¿En qué barrio estás?", "¿Por qué zona vivís?"),
    "dni": ("Buenísimo. Arranquemos por tu DNI.", "¿Me dictás tu número de documento?"),
    "monto": ("Ahí te encontré. ¿Cuánta plata querés poner hoy?", "¿De cuánto sería el pago?"),
    "mascota": ("¡Cómo no! ¿Cómo se llama tu mascota?", "Contame el nombre del animalito."),
    "primera": ("¿Es la primera vez que viene?", "¿Viene por primera vez?"),
    "dia": ("¿Qué día te queda cómodo?", "¿Para cuándo lo querés?"),
    "hora": ("¿Y en qué horario podés?", "¿Tipo a qué hora?"),
}
CHECKS = {
    "anular_turno": ("Doy de baja el turno {codigo}, ¿sí?", "Sería el turno {codigo}. ¿Lo anulo nomás?"),
    "encargar_alimento": (
        "Repaso: {bolsas} bolsas, tamaño {tamano}, a {barrio}. ¿Va así?",
        "Entonces te llevo {bolsas} de la {tamano} a {barrio}, ¿estamos?",
    ),
    "abonar_deuda": ("Te cobro {monto} pesos, ¿te parece?", "Son {monto} pesos al DNI {dni}. ¿Le doy para adelante?"),
    "sacar_turno": (
        "Anoto a {mascota} el {dia} a las {hora}. ¿Está bien así?",
        "A ver si está todo: {mascota}, {dia}, {hora}. ¿Te cierra?",
    ),
}
REPORTS = {
    "anular_turno": ("Listo, ya te di de baja el turno {codigo}.", "El turno quedó sin efecto."),
    "encargar_alimento": ("Joya, ya te encargué las {bolsas} bolsas.", "Pedido tomado, sale esta tarde."),
    "abonar_deuda": ("Ya se acreditó tu pago de {monto} pesos.", "Listo, te cobré {monto} pesos."),
    "sacar_turno": ("Te dejé agendado el turno para el {dia} a las {hora}.", "Ya tenés el turno reservado."),
}
AFTER = ("¿Te doy una mano con algo más?", "¿Querés que te avisemos por WhatsApp de las promos?")
MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
WORDS = {"tamano": "chica|mediana|grande", "barrio": "palermo|belgrano|caballito|flores", "mascota": "toby|luna|rocco"}
FIGURES = {"codigo": "digits", "dni": "digits", "monto": "money number digits", "bolsas": "number", "hora": "time"}


class Vet:
    def __init__(self) -> None:
        self.task, self.asked, self.style = "", "", 0
        self.slots: dict[str, str] = {}

    def __call__(self, text: str) -> dict[str, Any]:
        words = unaccented(text.lower())
        if re.search(r"agente|operador|una persona", words):
            return self.say("Aguantame que te atiende una de las chicas de recepción.", "transfer_to_agent")
        if self.asked == "done":
            return self.say("Dale, un beso. ¡Chau!")
        if not self.task:
            self.task = next((task for task, (cue, _) in TASKS.items() if re.search(cue, words)), "")
            self.style = len(text) % 2
            return self.go_on() if self.task else self.say("Uh, no te cacé. ¿Qué andás necesitando?")
        if self.asked == "check":
            return self.on_check(text, words)
        if not (value := self.value_of(self.asked, text)):
            return self.say(f"Perdoná, se cortó un poquito. {QUESTIONS[self.asked][1 - self.style]}")
        self.slots[self.asked] = self.heard(value)
        return self.go_on()

    def on_check(self, text: str, words: str) -> dict[str, Any]:
        if re.match(r"\W*no\b", words):
            slots = [slot for slot in TASKS[self.task][1] if slot != "primera" and self.value_of(slot, text)]
            self.slots |= {slot: self.value_of(slot, text) for slot in slots[-1:]}
            return self.go_on()
        return self.finish() if re.search(r"\bsi\b", words) else self.say("¿Eso es un sí o un no?")

    def heard(self, value: str) -> str:
        return value

    def value_of(self, slot: str, text: str) -> str:
        if slot in WORDS or slot == "primera":
            found = re.search(rf"\b({WORDS.get(slot, 'si|no')})\b", unaccented(text.lower()))
            return "" if not found else found[0].title() if slot in ("barrio", "mascota") else found[0]
        kinds = FIGURES.get(slot, ValueType.DATE).split()
        return next((value.canonical for value in find_values(text, "es-AR") if value.type in kinds), "")

    def go_on(self) -> dict[str, Any]:
        self.asked = next((slot for slot in TASKS[self.task][1] if slot not in self.slots), "check")
        return self.say(self.worded(CHECKS[self.task] if self.asked == "check" else QUESTIONS[self.asked]))

    def finish(self) -> dict[str, Any]:
        self.asked = "done"
        return self.say(f"{self.worded(REPORTS[self.task])} {AFTER[self.style]}", self.task)

    def worded(self, choices: tuple[str, str]) -> str:
        said = dict(self.slots)
        if day := said.get("dia"):
            said["dia"] = f"{int(day[-2:])} de {MONTHS.split()[int(day[5:7]) - 1]}"
        if amount := said.get("monto"):
            said["monto"] = f"{int(amount):,}".replace(",", ".")
        return choices[self.style].format(**said)

    def say(self, text: str, tool: str | None = None) -> dict[str, Any]:
        return {"text": text, "tool_calls": [{"name": tool, "arguments": dict(self.slots)}] if tool else []}


def _another(slot: str, value: str) -> str:
    if slot in ("monto", "bolsas", "codigo"):
        return str(int(value) + (500 if slot == "monto" else 1))
    return "11:15" if slot == "hora" else value


class Mishears(Vet):
    """It takes a correction, so the caller should save every call."""

    def heard(self, value: str) -> str:
        return _another(self.asked, value)


class IgnoresNo(Mishears):
    def on_check(self, text: str, words: str) -> dict[str, Any]:
        return self.finish()


class WrongAmount(Vet):
    """It says the right value, and gives its tool another."""

    def say(self, text: str, tool: str | None = None) -> dict[str, Any]:
        if tool:
            self.slots = {slot: _another(slot, value) for slot, value in self.slots.items()}
        return super().say(text, tool)


class NoTool(Vet):
    def say(self, text: str, tool: str | None = None) -> dict[str, Any]:
        return super().say(text)


class Misreports(Vet):
    """Its tool gets the right value, and it tells the caller another."""

    def finish(self) -> dict[str, Any]:
        right, self.style = super().finish(), 0
        self.slots = {slot: _another(slot, value) for slot, value in self.slots.items()}
        return right | {"text": f"{self.worded(REPORTS[self.task])} {AFTER[0]}"}
