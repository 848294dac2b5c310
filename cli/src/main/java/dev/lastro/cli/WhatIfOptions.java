package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.client.model.Forecast;
import dev.lastro.measures.capacity.Durations;
import dev.lastro.measures.capacity.Station;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** A question about capacity that needs no server. */
final class WhatIfOptions {

    private static final double POISSON_VARIATION = 1;

    static final class Span implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return Durations.parse(text)
                    .orElseThrow(() -> new TypeConversionException("'" + text + "' is not " + Durations.EXPECTED));
        }
    }

    @Option(names = "--arrival-rate", paramLabel = "N", description = "Documents a second.")
    @Nullable
    Double arrivalRate;

    @Option(names = "--service-time", paramLabel = "TIME", converter = Span.class, description = "For one document.")
    @Nullable
    Duration serviceTime;

    @Option(names = "--capacity", paramLabel = "N", description = "Documents a second, in place of --service-time.")
    @Nullable
    Double capacity;

    @Option(names = "--concurrency", paramLabel = "N", description = "Servers. By default, the fewest wanted.")
    @Nullable
    Integer concurrency;

    @Option(names = "--backlog", paramLabel = "N", description = "Documents that are waiting already.")
    @Nullable
    Long backlog;

    @Option(names = "--arrival-variation", paramLabel = "N", description = "Deviation over mean; 1 by default.")
    @Nullable
    Double arrivalVariation;

    @Option(names = "--service-variation", paramLabel = "N", description = "Deviation over mean; 1 by default.")
    @Nullable
    Double serviceVariation;

    boolean isAsked() {
        return Stream.<@Nullable Object>of(
                        arrivalRate, serviceTime, capacity, concurrency, backlog, arrivalVariation, serviceVariation)
                .anyMatch(Objects::nonNull);
    }

    Forecast answer(@Nullable Duration toleratedWait) {
        int servers = requireNonNullElse(concurrency, 1);
        long waiting = requireNonNullElse(backlog, 0L);
        require(servers >= 1, "--concurrency must be 1 or more.");
        require(waiting >= 0, "--backlog must be 0 or more.");
        Station station = new Station(
                notNegative("--arrival-rate", requireNonNullElse(arrivalRate, 0.0)),
                notNegative("--arrival-variation", requireNonNullElse(arrivalVariation, POISSON_VARIATION)),
                serviceSeconds(servers),
                notNegative("--service-variation", requireNonNullElse(serviceVariation, POISSON_VARIATION)),
                servers);
        if (concurrency == null && capacity == null) {
            station = station.withServers(station.serversWanted(Station.MIN_HEADROOM));
        }
        return station.forecast(waiting, toleratedWait, /* obstacle= */ null);
    }

    private double serviceSeconds(int servers) {
        if (serviceTime != null && capacity == null) {
            return Durations.seconds(serviceTime);
        }
        if (serviceTime == null && capacity != null) {
            require(Double.isFinite(capacity) && capacity > 0, "--capacity must be above 0.");
            return servers / capacity;
        }
        throw CliException.misuse("Give either --service-time or --capacity.");
    }

    private static double notNegative(String option, double value) {
        require(Double.isFinite(value) && value >= 0, option + " must be 0 or more.");
        return value;
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw CliException.misuse(otherwise);
        }
    }
}
