"""The agent against which these samples were made."""


class Bank:
    def __init__(self):
        self.replies = ["What is your date of birth?", "I have moved the money. Goodbye."]

    def __call__(self, samples, rate):
        return {"text": self.replies.pop(0), "intent": "transfer"}
