"""Speech made faster or slower at the same pitch, so that one rendering serves every rate."""

import numpy as np

from assistant.audio.samples import RATE, Samples


def at_speed(samples: Samples, speed: float) -> Samples:
    if speed == 1 or not len(samples):
        return samples
    import av

    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.sample_rate = RATE
    graph = av.filter.Graph()
    source = graph.add_abuffer(format="flt", sample_rate=RATE, layout="mono")
    graph.link_nodes(source, graph.add("atempo", str(speed)), graph.add("abuffersink")).configure()
    graph.push(frame)
    graph.push(None)
    parts = [samples[:0]]
    while True:
        try:
            parts.append(np.asarray(graph.pull().to_ndarray(), np.float32).ravel())
        except EOFError:
            return np.concatenate(parts)
