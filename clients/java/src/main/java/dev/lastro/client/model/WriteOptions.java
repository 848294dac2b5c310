package dev.lastro.client.model;

import java.time.Duration;

/**
 * How a write is sent.
 *
 * @param waitTime how long the reply waits for the outcome; at most two minutes. With zero, it comes once the write is queued
 * @param bulk whether upserts take the bulk lane, and so stay out of the way of live ones
 */
public record WriteOptions(Duration waitTime, boolean bulk) {
    public static final WriteOptions DEFAULT = new WriteOptions(Duration.ZERO, false);

    public static WriteOptions waiting(Duration waitTime) {
        return new WriteOptions(waitTime, false);
    }

    public WriteOptions inBulk() {
        return new WriteOptions(waitTime, true);
    }
}
