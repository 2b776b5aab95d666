// Every sound is made here from a few notes. Nothing is recorded or fetched.
import { mayStartWithSound } from "./host";
import { recall, remember } from "./remembered";

/** When it starts and how long it lasts, in seconds, then its pitch in hertz at each end. */
type Note = [start: number, length: number, from: number, to?: number];

interface Tune {
  wave: OscillatorType;
  loudness: number;
  notes: Note[];
}

const run = (gap: number, length: number, pitches: number[]): Note[] =>
  pitches.map((pitch, i) => [i * gap, length, pitch]);

const TUNES = {
  rattle: {
    wave: "square",
    loudness: 0.04,
    notes: run(0.07, 0.03, [310, 420, 260, 390, 230, 180]),
  },
  flip: { wave: "triangle", loudness: 0.15, notes: [[0, 0.08, 380, 640]] },
  gain: { wave: "triangle", loudness: 0.18, notes: run(0.09, 0.22, [659, 988]) },
  magic: { wave: "sine", loudness: 0.16, notes: run(0.06, 0.3, [784, 988, 1175, 1568, 1976]) },
  miss: { wave: "sine", loudness: 0.12, notes: [[0, 0.16, 260, 190]] },
  snatch: {
    wave: "triangle",
    loudness: 0.16,
    notes: [
      [0, 0.3, 240, 820],
      [0.42, 0.35, 820, 200],
    ],
  },
  roar: {
    wave: "sawtooth",
    loudness: 0.1,
    notes: [
      [0, 0.8, 150, 60],
      [0, 0.8, 163, 66],
    ],
  },
  scatter: {
    wave: "triangle",
    loudness: 0.1,
    notes: run(0.06, 0.06, [700, 420, 880, 350, 620, 940, 300, 520, 400]),
  },
  win: {
    wave: "triangle",
    loudness: 0.18,
    notes: [...run(0.13, 0.2, [523, 659, 784, 659]), [0.52, 0.9, 1047], [0.52, 0.9, 784]],
  },
  lose: { wave: "triangle", loudness: 0.14, notes: run(0.2, 0.35, [523, 440, 392]) },
} satisfies Record<string, Tune>;

export type Cue = keyof typeof TUNES;

/** A notebook may be open in a quiet room, so there it starts off. */
export function soundIsOn(): boolean {
  const chosen = recall("sound");
  return typeof chosen === "boolean" ? chosen : mayStartWithSound();
}

export function setSound(on: boolean): void {
  remember("sound", on);
  if (on) play("gain");
  else hush();
}

// Each widget has its own copy of this code, and a browser allows a page only a few contexts.
const page = window as { beanwidgetsAudio?: AudioContext };

/** A browser starts its sound only during a click or a key press. */
export function wakeSound(): void {
  if (!soundIsOn() || !window.AudioContext) return;
  page.beanwidgetsAudio ??= new AudioContext();
  if (page.beanwidgetsAudio.state !== "running") page.beanwidgetsAudio.resume().catch(() => {});
}

export function play(cue: Cue, delay = 0): void {
  if (navigator.userActivation?.isActive) wakeSound();
  const audio = page.beanwidgetsAudio;
  if (!audio || !soundIsOn()) return;
  const { wave, loudness, notes }: Tune = TUNES[cue];
  for (const [start, length, from, to] of notes) {
    const at = audio.currentTime + delay + start;
    const tone = new OscillatorNode(audio, { type: wave });
    const volume = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to ?? from, at + length);
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(loudness, at + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

let speaking = false;

/** Read aloud, with a voice of the device's own. Any other would send the words away. */
export function say(words: string): void {
  const voices = (soundIsOn() && window.speechSynthesis?.getVoices()) || [];
  const english = voices.filter(({ localService, lang }) => localService && lang.startsWith("en"));
  const voice = english.find((one) => one.default) ?? english[0];
  if (!voice) return;
  hush();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice }));
  speaking = true;
}

export function hush(): void {
  if (speaking) speechSynthesis.cancel();
  speaking = false;
}
