package dev.lastro.bench.chaos.model;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * An endless stream of requests that depends on the seed alone. A document gets a few versions in quick succession, so
 * that they race, and is then left alone, so that no later version hides the loss of its last.
 */
public final class Workload {

    public static final List<String> TENANTS = List.of("acme", "globex", "initech", "umbrella");

    /** The groups of the readers, and of the restricted documents. */
    public static final List<List<String>> READERS =
            List.of(List.of(), List.of("red"), List.of("blue"), List.of("blue", "red"));

    private static final int OPEN_DOCUMENTS = 6;
    private static final int RECENT_WRITES = 30;
    private static final int LARGEST_LIVE_BATCH = 10;
    private static final int LARGEST_BATCH = 30;

    private static final double ALONE = 0.6;
    private static final double LIVE_BATCH = 0.75;
    private static final double WAITING = 0.4;
    private static final double RECENT_DUPLICATE = 0.1;
    private static final double OLD_DUPLICATE = 0.05;
    private static final double HELD_BACK = 0.12;
    private static final double LAST_VERSION = 0.3;

    private final RandomGenerator random;
    private final List<Tenant> tenants;

    public Workload(long seed) {
        random = new SplittableRandom(seed);
        tenants = TENANTS.stream().map(Tenant::new).toList();
    }

    public Request next() {
        Tenant tenant = tenants.get(random.nextInt(tenants.size()));
        Request.Route route = random.nextBoolean() ? Request.Route.HTTP : Request.Route.PRODUCER;
        return new Request(
                route,
                happens(WAITING),
                Stream.generate(tenant::send).limit(size()).toList());
    }

    private int size() {
        if (happens(ALONE)) {
            return 1;
        }
        return happens(LIVE_BATCH)
                ? random.nextInt(2, LARGEST_LIVE_BATCH + 1)
                : random.nextInt(LARGEST_LIVE_BATCH + 1, LARGEST_BATCH + 1);
    }

    private boolean happens(double chance) {
        return random.nextDouble() < chance;
    }

    private final class Tenant {
        private final String name;
        private final List<VersionSequence> open = new ArrayList<>();
        private final List<PlannedWrite> heldBack = new ArrayList<>();
        private final List<PlannedWrite> sent = new ArrayList<>();
        private int documents;

        Tenant(String name) {
            this.name = name;
        }

        PlannedWrite send() {
            PlannedWrite write = choose();
            sent.add(write);
            return write;
        }

        private PlannedWrite choose() {
            if (!sent.isEmpty() && happens(RECENT_DUPLICATE)) {
                return sent.get(random.nextInt(Math.max(0, sent.size() - RECENT_WRITES), sent.size()));
            }
            if (!sent.isEmpty() && happens(OLD_DUPLICATE)) {
                return sent.get(random.nextInt(sent.size()));
            }
            if (!heldBack.isEmpty() && happens(HELD_BACK)) {
                return heldBack.remove(random.nextInt(heldBack.size()));
            }
            while (happens(HELD_BACK)) {
                heldBack.add(newVersion());
            }
            return newVersion();
        }

        private PlannedWrite newVersion() {
            while (open.size() < OPEN_DOCUMENTS) {
                open.add(new VersionSequence(
                        new Key(name, "d" + ++documents), PlannedWrite.Versioning.NUMBERED, random));
            }
            int chosen = random.nextInt(open.size());
            return (happens(LAST_VERSION) ? open.remove(chosen) : open.get(chosen)).next();
        }
    }
}
