'use strict';
// Lays a radio show out on a timeline and computes sample-exact cue points.

const SAMPLE_RATE = 48000n;

const library = new Map([
  ['intro', { title: 'Station ident', length: '0:12', kind: 'jingle' }],
  ['t1', { title: 'Harbour Lights', length: '4:48', kind: 'song' }],
  ['sting', { title: 'News sting', length: '0:03', kind: 'jingle' }],
  ['news', { title: 'Headlines', length: '2:00', kind: 'speech' }],
  ['t2', { title: 'Paper Moons', length: '3:21', kind: 'song' }],
]);

const parseLength = (text) =>
  text.split(':').map(Number).reduce((total, part) => total * 60 + part, 0);

class Emitter {
  #handlers = {};

  on(event, handler) {
    (this.#handlers[event] ??= []).push(handler);
    return this;
  }

  emit(event, payload) {
    for (const handler of this.#handlers[event] ?? []) handler(payload);
  }
}

class Timeline extends Emitter {
  constructor({ crossfade = 4 } = {}) {
    super();
    this.crossfade = crossfade;
    this.slots = [];
  }

  get end() {
    const last = this.slots.at(-1);
    return last ? last.start + last.seconds : 0;
  }

  overlap(next) {
    const previous = this.slots.at(-1);
    if (!previous || previous.kind === 'speech' || next.kind === 'speech') return 0;
    // Never fade through more than half of a short item.
    return Math.min(this.crossfade, previous.seconds / 2, next.seconds / 2);
  }

  append(id) {
    const { length, ...rest } = library.get(id);
    const item = { ...rest, seconds: parseLength(length) };
    const slot = { ...item, start: this.end - this.overlap(item) };
    this.slots.push(slot);
    this.emit('slot', slot);
  }
}

class CueSheet {
  constructor(show) {
    this.show = show;
    this.marks = [];
  }

  mark(label, at) {
    this.marks.push({ label, at });
  }

  *cues() {
    let number = 1;
    for (const { label, at } of this.marks) {
      yield { number: number++, label, sample: toSamples(at) };
    }
  }

  toString() {
    const rows = [...this.cues()].map(
      (cue) => `${String(cue.number).padStart(2, '0')} ${cue.sample} ${cue.label}`,
    );
    return [`# ${this.show}`, ...rows].join('\n');
  }
}

function toSamples(seconds) {
  return BigInt(seconds) * SAMPLE_RATE;
}

function produce(show, order, options) {
  const sheet = new CueSheet(show);
  const airtime = { song: 0, speech: 0, jingle: 0 };
  const timeline = new Timeline(options)
    .on('slot', (slot) => sheet.mark(slot.title, slot.start))
    .on('slot', (slot) => {
      airtime[slot.kind] += slot.seconds;
    });
  order.forEach((id) => timeline.append(id));
  return { sheet, airtime };
}

const { sheet, airtime } = produce('Breakfast', ['intro', 't1', 'sting', 'news', 't2'], { crossfade: 6 });
console.log(airtime);
console.log(`${sheet}`);
