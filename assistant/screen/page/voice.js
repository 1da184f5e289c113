// The browser's own voice and sounds, for what a phone tells its player.

import { $ } from "./dom.js";
import { remember, remembered } from "./state.js";

// Apple lists these robots and jokes before the voices that can be understood.
const ROBOTIC = /eloquence|speech\.synthesis\.voice|^(Albert|Bad News|Bahh|Bells|Eddy|Flo|Grandma|Grandpa|Reed|Rocko|Sandy|Shelley)\b/i;
let passing = false; // what is being said is a step, and the next line may cut it short
let audio; // there once the page has been tapped: until then, a phone neither speaks nor plays
let played = 0;
const clips = new Map();

export const speaks = () => Boolean($("voice")?.checked);

export function speak(text, step = false) {
  if (!audio) return;
  if (passing) speechSynthesis.cancel();
  passing = step;
  const { lang } = document.documentElement;
  // Other voices send the text to their maker.
  const voices = speechSynthesis.getVoices().filter((one) => one.localService && one.lang.startsWith(lang));
  const voice = voices.find((one) => !ROBOTIC.test(one.voiceURI)) ?? voices[0];
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang }, voice && { voice }));
}

async function play({ name, pan, pitch, gain }) {
  const load = async () => audio.decodeAudioData(await (await fetch(`sounds/${name}`)).arrayBuffer());
  clips.set(name, clips.get(name) ?? (await load()));
  const source = new AudioBufferSourceNode(audio, { buffer: clips.get(name), playbackRate: pitch });
  source.connect(new StereoPannerNode(audio, { pan })).connect(new GainNode(audio, { gain })).connect(audio.destination);
  source.start();
}

export function followSounds(sounds) {
  for (const sound of sounds) if (audio && sound.id > played) play(sound).catch(() => {}); // a lost beep is not worth a word
  played = sounds.at(-1).id;
}

const askForATap = () => ($("tap-to-hear").hidden = Boolean(audio) || !speaks());

/** A child cannot read, so theirs is on until someone says otherwise. */
export function followVoice({ child }) {
  if ($("voice")) $("voice").checked = remembered("voice") ?? Boolean(child);
  askForATap();
}

/** An iPhone drops all speech and sound until the first was begun inside a tap. */
export function wakeVoice() {
  const first = !audio;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // or the ring switch mutes the lid
  (audio ??= new AudioContext()).resume();
  if (first && speaks()) speak($("captions").textContent);
  askForATap();
}

export function offerVoice() {
  if (!("speechSynthesis" in window)) $("voice")?.closest("label").remove();
  if (!$("voice")) return;
  speechSynthesis.getVoices(); // some browsers load them only when asked
  $("voice").addEventListener("change", () => {
    remember("voice", speaks());
    speechSynthesis.cancel();
    if (speaks()) speak($("captions").textContent);
  });
  addEventListener("click", (event) => event.target.closest("[data-command]") && speechSynthesis.cancel());
}
