package dev.lastro.runtime.limits;

import java.util.Map;
import java.util.Set;

/** The rules by which tenants share whatever is bounded. A tenant that {@code weights} lacks has the weight 1. */
public record FairShare(Map<String, Integer> weights) {

    public static final FairShare EQUAL = new FairShare(Map.of());

    /** A tenant may hold this many times what is still free, and so nine tenths when it is alone. */
    private static final double TIMES_THE_FREE = 9;

    public int weightOf(String tenant) {
        return weights.getOrDefault(tenant, 1);
    }

    /** From 0 to 1. The tenant counts once, whether or not it is among the others. */
    public double of(String tenant, Set<String> others) {
        int own = weightOf(tenant);
        return (double) own / (others.stream().mapToInt(this::weightOf).sum() + (others.contains(tenant) ? 0 : own));
    }

    /**
     * For a backlog, whose bound may be passed: once all of them together have reached it, those at their share are refused.
     *
     * @param total may exceed the sum of the backlogs, by writes whose tenants are not known
     */
    public boolean isUsedUp(String tenant, Map<String, Long> backlogs, long total, long bound) {
        return total >= bound && backlogs.getOrDefault(tenant, 0L) >= bound * of(tenant, backlogs.keySet());
    }

    /**
     * For room that cannot be taken back, by Choudhury and Hahne's dynamic threshold: some is always left for the next
     * tenant, and those that keep asking tend to equal parts. A tenant's first item only has to fit.
     *
     * @param used by tenant, without the item
     */
    public boolean hasRoom(String tenant, long item, Map<String, Long> used, long capacity) {
        long own = used.getOrDefault(tenant, 0L);
        long free = capacity
                - item
                - used.values().stream().mapToLong(Long::longValue).sum();
        int heaviest = Math.max(
                weightOf(tenant),
                used.keySet().stream().mapToInt(this::weightOf).max().orElse(1));
        return own == 0 ? free >= 0 : own + item <= TIMES_THE_FREE * free * weightOf(tenant) / heaviest;
    }
}
