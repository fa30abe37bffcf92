// Runs in the browser's audio thread, and cuts the microphone's sound into packets of 16-bit frames.

const PACKET_FRAMES = Math.round(sampleRate * 0.06);

registerProcessor(
  "packets",
  class extends AudioWorkletProcessor {
    frames = new Int16Array(PACKET_FRAMES);
    filled = 0;
    peak = 0;

    process([[samples = []]]) {
      for (let index = 0; index < samples.length; index += 1) {
        const sample = Math.max(-1, Math.min(1, samples[index]));
        this.peak = Math.max(this.peak, Math.abs(sample));
        this.frames[this.filled++] = Math.round(sample * 32767);
        if (this.filled === PACKET_FRAMES) {
          this.port.postMessage({ frames: this.frames, peak: this.peak });
          this.filled = this.peak = 0;
        }
      }
      return true;
    }
  },
);
