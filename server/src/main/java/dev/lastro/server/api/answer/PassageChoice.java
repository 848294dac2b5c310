package dev.lastro.server.api.answer;

import dev.lastro.text.answer.NearDuplicates;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Fills a prompt's budget: first with the best passages, and then with their neighbours. */
final class PassageChoice {

    private final ToIntFunction<String> tokens;
    private final Set<String> included = new HashSet<>();
    private int left;

    PassageChoice(int budget, ToIntFunction<String> tokens) {
        this.left = budget;
        this.tokens = tokens;
    }

    /** The best passage is kept even if it alone is over the budget. */
    List<EvidencePassage> choose(String question, List<EvidencePassage> candidates, int most) {
        NearDuplicates duplicates = new NearDuplicates(question);
        List<EvidencePassage> chosen = new ArrayList<>();
        for (EvidencePassage candidate : candidates) {
            String alone = candidate.between(List.of(), List.of()).text();
            if (chosen.size() < most && duplicates.isNew(alone)) {
                int cost = tokens.applyAsInt(alone);
                if (cost > left && !chosen.isEmpty()) {
                    break;
                }
                left -= cost;
                chosen.add(candidate);
                included.add(candidate.hit().text());
            }
        }
        chosen.replaceAll(passage -> passage.between(thoseThatFit(passage.before()), thoseThatFit(passage.after())));
        return chosen;
    }

    private List<String> thoseThatFit(List<String> neighbours) {
        List<String> fitting = new ArrayList<>();
        for (String neighbour : neighbours) {
            int cost = tokens.applyAsInt(neighbour);
            if (cost <= left && included.add(neighbour)) {
                left -= cost;
                fitting.add(neighbour);
            }
        }
        return fitting;
    }
}
