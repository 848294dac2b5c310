package dev.lastro.bench.chaos.model;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The events of a run, and their clock. Safe to share between threads. */
public final class History {

    private final long origin = System.nanoTime();
    private final Queue<Event> events = new ConcurrentLinkedQueue<>();

    public long now() {
        return TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - origin);
    }

    public void add(Event event) {
        events.add(event);
    }

    public List<Event> events() {
        return List.copyOf(events);
    }

    public <T extends Event> Stream<T> all(Class<T> kind) {
        return events.stream().filter(kind::isInstance).map(kind::cast);
    }

    public Stream<Event.Sent> accepted() {
        return all(Event.Sent.class).filter(sent -> sent.ack().accepts());
    }

    /** The searches that returned something to check. */
    public Stream<Event.Searched> searchesWithHits() {
        return all(Event.Searched.class).filter(search -> !search.hits().isEmpty());
    }
}
