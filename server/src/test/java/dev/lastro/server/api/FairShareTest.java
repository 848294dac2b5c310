package dev.lastro.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.runtime.limits.FairShare;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairShareTest {

    private final FairShare shares = new FairShare(Map.of("heavy", 3));

    @Test
    void aTenantAloneFillsNineTenthsAndEachNextOneStillFindsRoom() {
        Map<String, Long> used = new HashMap<>();
        for (String tenant : List.of("a", "b", "c")) {
            while (shares.hasRoom(tenant, 1, used, 1_000)) {
                used.merge(tenant, 1L, Long::sum);
            }
        }

        assertThat(used).isEqualTo(Map.of("a", 900L, "b", 90L, "c", 9L));
        assertThat(shares.hasRoom("a", 1_000, Map.of(), 1_000)).isTrue();
    }

    @Test
    void aFullBacklogRefusesOnlyThoseAtTheirShare() {
        Map<String, Long> backlogs = Map.of("heavy", 60L, "light", 40L);

        assertThat(Stream.of("heavy", "light", "new").filter(tenant -> shares.isUsedUp(tenant, backlogs, 100, 100)))
                .containsExactly("light");
        assertThat(shares.isUsedUp("light", backlogs, 100, 101)).isFalse();
    }
}
