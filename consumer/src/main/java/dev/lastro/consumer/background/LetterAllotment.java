package dev.lastro.consumer.background;

import dev.lastro.consumer.lane.Delivery;
import dev.lastro.index.letter.RetryQueue;
import dev.lastro.runtime.limits.FairShare;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Divides a worker's room for a lane's waiting letters among the tenants that have some, and each tenant's part among its
 * collections. One that has just arrived gets its part at once, though the others have yet to use up their surplus.
 *
 * @param held the letters that the worker has already
 * @param room how many it wants to hold
 */
record LetterAllotment(List<Delivery> held, int room, int batchSize, FairShare shares) {

    private static final long BYTES = 8 << 20;

    /** Surpluses and rounding may take the worker to this many times its room. */
    private static final int OVERDRAFT = 2;

    /** With too many backlogs for each to get a letter, the first ones do. */
    List<RetryQueue.Quota> among(List<RetryQueue.Backlog> backlogs) {
        Map<String, Long> backlogsByTenant =
                backlogs.stream().collect(Collectors.groupingBy(RetryQueue.Backlog::tenant, Collectors.counting()));
        Map<List<String>, List<Delivery>> holdings = held.stream()
                .collect(Collectors.groupingBy(
                        letter -> List.of(letter.envelope().collection(), letter.tenant())));
        List<RetryQueue.Quota> quotas = new ArrayList<>();
        int left = OVERDRAFT * room - held.size();
        for (RetryQueue.Backlog backlog : backlogs) {
            double share = shares.of(backlog.tenant(), backlogsByTenant.keySet())
                    / backlogsByTenant.getOrDefault(backlog.tenant(), 1L);
            List<Delivery> own = holdings.getOrDefault(List.of(backlog.collection(), backlog.tenant()), List.of());
            int part = (int) Math.ceil(room * share);
            int count = Math.min(part - own.size(), left);
            long bytes = (long) Math.ceil(BYTES * share) - bytesOf(own);
            // A lease for each letter that is finished would cost more than the letter.
            if (count >= Math.clamp(part / 2, 1, batchSize) && bytes > 0) {
                quotas.add(new RetryQueue.Quota(backlog, count, bytes));
                left -= count;
            }
        }
        return quotas;
    }

    long bytesLeft() {
        return OVERDRAFT * BYTES - bytesOf(held);
    }

    private static long bytesOf(List<Delivery> letters) {
        return letters.stream().mapToLong(letter -> letter.body().length).sum();
    }
}
