"""The phone line of an electricity company, in Spanish. It pays bills, takes readings and books visits.

badline run --text-only --out run
"""

import re
from typing import Any

from badline.audio.language import Value, ValueType, find_values
from badline.audio.language.phrases import unaccented

INTENTS = {
    "agente": r"\b(agente|persona|operador|asesor)",
    "visita": r"\b(tecnico|visita|cita|averia)",
    "lectura": r"\b(lectura|contador|medidor)",
    "saldo": r"\b(cuanto (debo|tengo)|saldo|pendiente)",
    "pago": r"\b(pagar|pago|abonar)",
}
NEEDS = {
    "pago": ("contrato", "importe"),
    "lectura": ("contrato", "lectura"),
    "visita": ("contrato", "fecha", "hora"),
    "saldo": ("contrato",),
}
QUESTIONS = {
    "contrato": "¿Me indica su número de contrato?",
    "importe": "¿Cuánto quiere pagar?",
    "lectura": "Dígame la lectura del contador, por favor.",
    "fecha": "¿Qué día le viene bien?",
    "hora": "¿A qué hora?",
}
READ_BACKS = {
    "pago": "Voy a cobrar {importe} del contrato {contrato}. ¿Es correcto?",
    "lectura": "Tengo una lectura de {lectura} para el contrato {contrato}. ¿Lo confirma?",
    "visita": "El técnico iría el {fecha} a las {hora}. ¿Confirmo la visita?",
}
TOOLS = {
    "pago": ("pagar_factura", "He realizado el pago de {importe}."),
    "lectura": ("registrar_lectura", "Su lectura ha quedado registrada."),
    "visita": ("reservar_visita", "La visita queda reservada para el {fecha} a las {hora}."),
    "saldo": ("consultar_saldo", "Tiene pendientes 85,20 euros."),
}
MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
BY_TYPE = {ValueType.MONEY: "importe", ValueType.DATE: "fecha", ValueType.TIME: "hora"}
FIGURE_FOR = {"pago": "importe", "lectura": "lectura"}
CONTRACT_DIGITS = 6


class Electricity:
    def __init__(self) -> None:
        self.intent: str | None = None
        self.slots: dict[str, str] = {}
        self.asked: str | None = None

    def __call__(self, text: str) -> dict[str, Any]:
        words = unaccented(text.lower())
        intent = next((name for name, pattern in INTENTS.items() if re.search(pattern, words)), None)
        if intent == "agente":
            self.intent = intent
            return self.say("Le paso con un agente.", "transfer_to_agent")
        if self.asked == "algo más":
            self.intent, self.slots, self.asked = None, {}, None
            if not intent:
                return self.say("Gracias por llamar. Hasta luego.")
        self.intent = self.intent or intent
        if not self.intent:
            return self.say("Perdone, no le he entendido. ¿En qué puedo ayudarle?")
        heard = {slot: value for found in find_values(text, "es") for slot, value in self.slot_of(found)}
        self.slots |= heard
        if self.asked == "confirmación" and not heard:
            if re.search(r"\bno\b", words):
                self.slots = {}
            elif re.search(r"\b(si|correcto|vale|adelante)\b", words):
                return self.finish(self.intent)
        return self.ask(self.intent, is_lost=bool(self.asked in QUESTIONS and not heard))

    def slot_of(self, value: Value) -> list[tuple[str, str]]:
        slot = BY_TYPE.get(value.type)
        if value.type in (ValueType.DIGITS, ValueType.NUMBER):
            slot = "contrato" if len(value.canonical) == CONTRACT_DIGITS else None
            slot = slot or FIGURE_FOR.get(self.intent or "")
        is_usable = slot in NEEDS[self.intent or ""] and "?" not in value.canonical[4:]
        return [(slot, value.canonical.replace("????", "2027"))] if slot and is_usable else []

    def ask(self, intent: str, is_lost: bool) -> dict[str, Any]:
        if missing := [slot for slot in NEEDS[intent] if slot not in self.slots]:
            self.asked = missing[0]
            return self.say("Perdone, no le he entendido. " * is_lost + QUESTIONS[missing[0]])
        if intent not in READ_BACKS:
            return self.finish(intent)
        self.asked = "confirmación"
        return self.say(READ_BACKS[intent].format(**self.spoken()))

    def finish(self, intent: str) -> dict[str, Any]:
        tool, report = TOOLS[intent]
        self.asked = "algo más"
        return self.say(f"{report.format(**self.spoken())} ¿Necesita algo más?", tool)

    def spoken(self) -> dict[str, str]:
        said = dict(self.slots)
        if "importe" in said:
            said["importe"] = f"{float(said['importe']):.2f} euros".replace(".00", "").replace(".", ",")
        if "fecha" in said:
            _, month, day = map(int, said["fecha"].split("-"))
            said["fecha"] = f"{day} de {MONTHS.split()[month - 1]}"
        return said

    def say(self, text: str, tool: str | None = None) -> dict[str, Any]:
        calls = [{"name": tool, "arguments": dict(self.slots)}] if tool else []
        return {"text": text, "intent": self.intent, "slots": dict(self.slots), "tool_calls": calls}
