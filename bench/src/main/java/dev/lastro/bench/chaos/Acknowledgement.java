package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.Event.Ack;

/** What came back for one write, and what that means for the model. */
record Acknowledgement(Ack ack, String reply) {}
