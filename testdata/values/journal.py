import io


class Journal:
    def __init__(self):
        self.out = io.StringIO()

    def note(self, line):
        self.out.write(line)

    def finish(self):
        self.out.close()


journal = Journal()
for line in "ab":
    journal.note(line)
    journal.finish()
