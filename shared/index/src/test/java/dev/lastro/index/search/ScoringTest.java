package dev.lastro.index.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lastro.index.passage.TsVector;
import dev.lastro.index.statistics.TermStatistics;
import dev.lastro.text.analysis.AnalysedQuery;
import dev.lastro.text.language.Language;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScoringTest {

    /** Of 1,000 passages of 50 words, "walrus" is in 100 and "sea" in 500. */
    private static final TermStatistics STATISTICS = new TermStatistics(1_000, 50, Map.of("walrus", 100L, "sea", 500L));

    private static final AnalysedQuery QUERY = AnalysedQuery.of("\"sea walrus\"", Set.of(Language.ENGLISH));
    private static final Bm25 BM25 = new Bm25(QUERY, STATISTICS);
    private static final Proximity PROXIMITY = new Proximity(QUERY, BM25);

    private static final double KNOWN = ScoreFusion.vectorWeight(Language.ENGLISH, true);
    private static final double UNKNOWN = ScoreFusion.vectorWeight(Language.PORTUGUESE, false);

    @Test
    void bm25IsThatOfThePaper() {
        // ln(1 + 900.5 / 100.5) × 3 × 2.2 / (3 + 1.2 × (0.25 + 0.75 × 2))
        assertThat(BM25.score(match("'walrus':1,2,3", 100))).isCloseTo(2.9746, within(1e-4));
    }

    @Test
    void aRareWordOnceOutweighsACommonOneManyTimesAndNoneExceedsItsBound() {
        Match manySeas = match("'sea':1,2,3,4,5,6,7,8,9", 9);

        assertThat(BM25.score(match("'walrus':1", 50))).isGreaterThan(BM25.score(manySeas));
        assertThat(BM25.score(manySeas))
                .isLessThan(BM25.bounds(QUERY.words().getFirst()).get(List.of("sea")));
    }

    @Test
    void aPassageInAnotherLanguageDoesNotRaiseTheBoundOfACommonStem() {
        AnalysedQuery query = AnalysedQuery.of("seas", Set.of(Language.ENGLISH, Language.SIMPLE));

        assertThat(new Bm25(query, STATISTICS).bounds(query.words().getFirst()))
                .containsAllEntriesOf(BM25.bounds(QUERY.words().getFirst()))
                .containsOnlyKeys(List.of("sea"), List.of("seas"));
    }

    @Test
    void aPassageIsScoredOnlyByTheTermsOfItsOwnLanguage() {
        assertThat(BM25.score(new Match(1, 1, Language.PORTUGUESE, 50, 0, TsVector.parse("'walrus':1"))))
                .isZero();
    }

    @Test
    void eachWordOnceAtAverageLengthIsTheUnitOfTheKeywordSignal() {
        assertThat(BM25.normalised(match("'sea':1 'walrus':9", 50))).isCloseTo(1, within(1e-9));
        assertThat(BM25.coverage(match("'sea':1,2,3", 50))).isCloseTo(0.2316, within(1e-3));
    }

    @Test
    void nearnessFallsWithDistanceAndOnlyTheVeryOrderIsThePhrase() {
        List<Match> matches = Stream.of(
                        "'sea':4 'walrus':5",
                        "'sea':4 'walrus':6",
                        "'sea':5 'walrus':4",
                        "'sea':4 'walrus':36",
                        "'sea':4")
                .map(terms -> match(terms, 50))
                .toList();

        assertThat(matches.stream().map(PROXIMITY::nearness)).containsExactly(1.0, 1 / 2.0, 1 / 3.0, 1 / 32.0, 0.0);
        assertThat(matches.stream().map(PROXIMITY::phrases)).containsExactly(1.0, 0.0, 0.0, 0.0, 0.0);
    }

    @Test
    void aStrongVectorBeatsAStrayWordOnlyIfTheModelKnowsTheLanguage() {
        Signals paraphrase = new Signals(0.5, 0, 0, 0, 0, 0);
        Signals strayWord = new Signals(0.1, 0.4, 0.4, 0, 0, 0);

        assertThat(ScoreFusion.score(paraphrase, KNOWN)).isGreaterThan(ScoreFusion.score(strayWord, KNOWN));
        assertThat(ScoreFusion.score(paraphrase, UNKNOWN)).isLessThan(ScoreFusion.score(strayWord, UNKNOWN));
    }

    @Test
    void theVeryIdentifierBeatsANearerPassageThatHasItsParts() {
        assertThat(ScoreFusion.score(new Signals(0.3, 1, 1, 1, 0, 1), KNOWN))
                .isGreaterThan(ScoreFusion.score(new Signals(0.8, 0.7, 0.5, 1, 0, 0), KNOWN));
    }

    @Test
    void aTermMayHoldQuotesBackslashesAndSpaces() {
        String term = "it's a\\b";

        assertThat(TsVector.parse(TsVector.quoted(term) + ":3A,16383A 'x':1"))
                .containsEntry(term, new int[] {3, 16_383})
                .hasSize(2);
    }

    private static Match match(String terms, int length) {
        return new Match(1, 1, Language.ENGLISH, length, 0, TsVector.parse(terms));
    }
}
