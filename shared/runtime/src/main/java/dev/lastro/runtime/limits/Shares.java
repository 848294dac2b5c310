package dev.lastro.runtime.limits;

import dev.lastro.index.tenant.TenantWeights;
import dev.lastro.runtime.job.PeriodicJob;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** This process's copy of the tenants' weights. It outlasts an outage of PostgreSQL. */
@Component
public class Shares implements PeriodicJob, Supplier<FairShare> {

    private static final Duration INTERVAL = Duration.ofSeconds(2);

    private final TenantWeights weights;
    private volatile FairShare current = FairShare.EQUAL;

    Shares(TenantWeights weights) {
        this.weights = weights;
    }

    @Override
    public FairShare get() {
        return current;
    }

    @Override
    public Duration run() {
        current = new FairShare(weights.all());
        return INTERVAL;
    }
}
