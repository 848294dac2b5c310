package dev.lastro.server.api.status;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.LaneStatus;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.protocol.Lane;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the monitor saw at one moment.
 *
 * @param workers as they were last seen, if {@code current} is false
 * @param deadLetters null until PostgreSQL has been read. While it is down, the number cannot change
 * @param current whether PostgreSQL has just been read
 */
public record FleetStatus(
        Map<Lane, LaneStatus> lanes,
        List<Fleet.Member> workers,
        @Nullable Long deadLetters,
        boolean current) {

    public LaneStatus lane(Lane lane) {
        return requireNonNull(lanes.get(lane));
    }

    /** Each worker's report on the lane, for those that serve it. */
    public static List<WorkerReport.LaneReport> reports(List<Fleet.Member> workers, Lane lane) {
        return workers.stream()
                .flatMap(worker -> worker.report().lanes().stream())
                .filter(report -> report.lane() == lane)
                .toList();
    }
}
