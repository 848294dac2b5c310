package dev.lastro.consumer;

import dev.lastro.consumer.background.WorkerId;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.gate.ModelGates;
import dev.lastro.consumer.gate.ParserHealth;
import dev.lastro.consumer.lane.LaneWorker;
import dev.lastro.consumer.lane.Lanes;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.fleet.LaneStates;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.models.registry.Models;
import dev.lastro.runtime.Release;
import dev.lastro.runtime.health.Breakers;
import dev.lastro.runtime.health.DatabaseHealth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells the fleet that this worker is alive, and how its lanes and gates are doing. */
@Component
class Heartbeat {

    private final WorkerId id;
    private final Fleet fleet;
    private final LaneStates laneStates;
    private final Lanes lanes;
    private final DatabaseGate database;
    private final DatabaseHealth health;
    private final ModelGates models;
    private final ParserHealth parsers;
    private final Breakers breakers;
    private final WorkerReport.Build build;

    Heartbeat(
            WorkerId id,
            Fleet fleet,
            LaneStates laneStates,
            Lanes lanes,
            DatabaseGate database,
            DatabaseHealth health,
            ModelGates models,
            ParserHealth parsers,
            Breakers breakers,
            Models configured) {
        this.id = id;
        this.fleet = fleet;
        this.laneStates = laneStates;
        this.lanes = lanes;
        this.database = database;
        this.health = health;
        this.models = models;
        this.parsers = parsers;
        this.breakers = breakers;
        this.build = new WorkerReport.Build(Release.VERSION, Release.JAVA, configured.embeddingNames());
    }

    Duration beat() {
        if (!database.isOpen() && database.refusal().isPresent()) {
            // A server that refuses documents may still take the few bytes that say so.
            health.runIfUp(this::report);
            return Fleet.HEARTBEAT;
        }
        database.run(() -> {
            report();
            for (LaneWorker lane : lanes.all()) {
                lane.caughtUpAt().ifPresent(sentAt -> laneStates.caughtUp(lane.lane(), sentAt));
                lane.supervisor().setPaused(laneStates.isPaused(lane.lane()));
            }
        });
        return Fleet.HEARTBEAT;
    }

    private void report() {
        List<WorkerReport.GateReport> gates = new ArrayList<>(models.reports());
        parsers.report().ifPresent(gates::add);
        database.refusal()
                .ifPresent(
                        reason -> gates.addFirst(new WorkerReport.GateReport(DatabaseHealth.NAME, false, 0, reason)));
        List<WorkerReport.LaneReport> reports =
                lanes.all().stream().map(LaneWorker::report).toList();
        fleet.beat(id.value(), new WorkerReport(reports, gates, breakers.states(), build));
    }

    void leave() {
        database.run(() -> fleet.leave(id.value()));
    }
}
