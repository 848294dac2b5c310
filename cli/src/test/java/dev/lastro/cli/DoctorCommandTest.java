package dev.lastro.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DoctorCommandTest {

    private final StubServer server = new StubServer();

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void anApiThatIsDownIsAFindingWithItsRemedy() {
        server.close();

        StubServer.Result result = server.run("doctor", "--json");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out())
                .contains("\"check\":\"api\",\"status\":\"failed\"", "start the API", "\"healthy\":false");
    }

    @Test
    void aKeyThatCannotBeLookedUpPointsToTheOneThatNeedsNoDatabase() {
        server.answer(call -> StubServer.Reply.problem(503, "database_unavailable", "PostgreSQL is unavailable"));

        StubServer.Result result = server.run("doctor");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("FAILED", "PostgreSQL is unavailable", "lastro.admin-key");
    }

    @Test
    void anotherReleaseAndWhatWasNotCheckedAreShownAndAreNoFailure() {
        server.answer("""
                {"release": "9.0.0", "findings": [{"check": "policies", "status": "not_checked", "detail": "d", "remedy": "r"}]}
                """);

        StubServer.Result result = server.run("doctor");

        assertThat(result.exit()).isZero();
        assertThat(result.out()).contains("the API is 9.0.0", "NOT CHECKED", "-> r", "Warnings: 1. Not checked: 1.");
    }

    @Test
    void aReplyWithoutFindingsIsNotTakenForHealth() {
        server.answer("{}");

        assertThat(server.run("doctor").exit()).isEqualTo(1);
    }
}
