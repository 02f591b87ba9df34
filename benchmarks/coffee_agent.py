"""An agent for the spoken coffee orders: it fills each slot from the words of the menu, and knows no mishearing."""

import re
from typing import Any

_AMOUNT = r"(?:(?:a little bit of|a bit of|a lot of|lots of|some) )?"
MENU = {
    "coffeeDrink": "iced mocha|iced coffee|house coffee|drip coffee|mocha|cappuccino|americano|latte|espresso|coffee",
    "size": r"(?:eight|twelve|sixteen|twenty) ounce|small|large|medium(?! roast)",
    "roast": "(?:light|medium|dark) roast",
    "numberOfShots": "(?:single|double|triple) shot",
    "milkAmount": _AMOUNT + "(?:(?:(?:almond|soy|whole|skim) )?milk|cream)",
    "sugarAmount": _AMOUNT + "(?:brown sugar|sugar|sweetener)",
}
SPELLINGS = {"8": "eight", "12": "twelve", "16": "sixteen", "20": "twenty", "oz": "ounce", "ounces": "ounce"}


def reply(heard: str) -> dict[str, Any]:
    words = " ".join(SPELLINGS.get(word[0], word[0]) for word in re.finditer(r"[a-z]+|\d+", heard.lower()))
    slots = {name: found[0] for name, pattern in MENU.items() if (found := re.search(rf"\b(?:{pattern})\b", words))}
    if "coffeeDrink" not in slots:
        return {"text": "Sorry, I didn't catch that. Which drink would you like?", "slots": {}}
    return {"text": f"One {slots['coffeeDrink']}, coming up.", "slots": slots}
