package dev.lastro.server.api.status.doctor;

import dev.lastro.client.model.Finding;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.fleet.LaneStates;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import dev.lastro.runtime.Release;
import dev.lastro.runtime.broker.QueueInspector;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.status.FleetStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The workers: which release they run, and whether every queue has them and only them. */
@Component
class FleetChecks {

    private static final String VERSIONS = "versions";
    private static final String CONSUMERS = "consumers";
    private static final String FOREIGN_CONSUMERS_REMEDY =
            "Find them with rabbitmqctl list_consumers, and stop any that is not a worker of this installation.";

    private final Fleet fleet;
    private final LaneStates laneStates;
    private final QueueInspector broker;
    private final DatabaseHealth database;

    FleetChecks(Fleet fleet, LaneStates laneStates, QueueInspector broker, DatabaseHealth database) {
        this.fleet = fleet;
        this.laneStates = laneStates;
        this.broker = broker;
        this.database = database;
    }

    List<Check> all() {
        return List.of(
                Check.ofStored(VERSIONS, database, this::versions),
                Check.ofStored(CONSUMERS, database, this::consumers));
    }

    private List<Finding> versions() {
        List<Finding> findings = new ArrayList<>();
        findings.add(Finding.ok(VERSIONS, "The API is " + describe(Release.VERSION, Release.JAVA) + "."));
        for (Fleet.Member worker : fleet.alive()) {
            WorkerReport.Build build = worker.report().build();
            String detail = "Worker " + worker.id() + " is " + describe(build.release(), build.java());
            findings.add(
                    build.release().equals(Release.VERSION)
                            ? Finding.ok(VERSIONS, detail + ".")
                            : Finding.warning(
                                    VERSIONS,
                                    detail + ", and not of the API's release.",
                                    "Finish the upgrade: replace the processes of the older release."));
        }
        return findings;
    }

    private static String describe(String release, String java) {
        return "Lastro " + release + " on Java " + java;
    }

    private List<Finding> consumers() {
        List<Fleet.Member> workers = fleet.alive();
        return Stream.concat(Stream.of(Lane.values()).map(lane -> ofLane(lane, workers)), Stream.of(ofDead(workers)))
                .toList();
    }

    private Finding ofLane(Lane lane, List<Fleet.Member> workers) {
        int consumers = broker.load(lane.queue()).consumers();
        int expected = FleetStatus.reports(workers, lane).stream()
                .mapToInt(WorkerReport.LaneReport::concurrency)
                .sum();
        String name = lane.routingKey();
        String detail = "The " + name + " lane has " + consumers + " consumers";
        if (consumers > expected) {
            return Finding.warning(
                    CONSUMERS,
                    detail + ", but its workers account for " + expected + ". What another consumer takes is lost.",
                    FOREIGN_CONSUMERS_REMEDY + " A worker that is starting or frozen looks the same for some seconds.");
        }
        if (laneStates.isPaused(lane)) {
            return Finding.warning(CONSUMERS, "The " + name + " lane is paused.", "Run: lastro lanes resume " + name);
        }
        if (consumers == 0) {
            return Finding.failed(
                    CONSUMERS,
                    "Nothing consumes the " + name + " lane.",
                    expected == 0
                            ? "Start a worker with lastro.worker." + name + ".concurrency above 0."
                            : "Check that the workers have the API's spring.rabbitmq settings, and read their logs.");
        }
        return Finding.ok(CONSUMERS, detail + ".");
    }

    /** Workers fetch from this queue one message at a time, and are never its consumers. */
    private Finding ofDead(List<Fleet.Member> workers) {
        QueueInspector.Load load = broker.load(Topology.DEAD_QUEUE);
        if (load.consumers() > 0) {
            return Finding.failed(
                    CONSUMERS,
                    Topology.DEAD_QUEUE + " has a consumer that is not Lastro's. What it takes is lost.",
                    FOREIGN_CONSUMERS_REMEDY);
        }
        if (workers.isEmpty()) {
            return Finding.failed(
                    CONSUMERS, "No worker is alive to drain " + Topology.DEAD_QUEUE + ".", "Start a worker.");
        }
        if (load.messages() > 0) {
            return Finding.warning(
                    CONSUMERS,
                    Topology.DEAD_QUEUE + " holds " + load.messages() + " messages for the table of letters.",
                    "If they stay, that table is full: replay or discard dead letters, or raise lastro.letters.");
        }
        return Finding.ok(CONSUMERS, Topology.DEAD_QUEUE + " is empty, and left to the workers.");
    }
}
