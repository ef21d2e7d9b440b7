class Transcript:
    """A mouth that only notes what it is given."""

    def __init__(self):
        self.said, self.is_busy = [], False

    def say(self, words):
        self.said.append(words)

    def hush(self):
        self.is_busy = False

    def take(self):
        said, self.said = self.said, []
        return said


def overhear(app):
    app.narrator.mouth = Transcript()
    return app.narrator.mouth
