package dev.lastro.bench.chaos.model;

import dev.lastro.bench.chaos.model.Violation.Rule;
import java.util.ArrayList;
import java.util.List;

/** Judges a run by its history and by what it left behind. */
public final class Checker {

    private Checker() {}

    /** How Lastro broke its promises; empty if it kept them. */
    public static List<Violation> broken(History history, FinalState finalState) {
        Judgement judgement = new Judgement(history);
        new EndRules(judgement, finalState).check();
        for (Event event : history.events()) {
            switch (event) {
                case Event.Searched search -> new ReplyRules(judgement, search).check();
                case Event.Switched switched -> checkSwitch(judgement, history, switched);
                case Event.Sent sent
                when sent.ack() == Event.Ack.WRONG ->
                    judgement.broke(Rule.WRONG_REPLY, sent.write().key() + " got " + sent.reply());
                case Event.Unanswered search
                when !search.excused() -> judgement.broke(Rule.WRONG_REPLY, "A search got " + search.reply());
                default -> {}
            }
        }
        return judgement.violations();
    }

    /** Why the run shows nothing, even if no promise was broken; empty if it does show something. */
    public static List<Violation> unproven(History history, List<Fault> planned, int writes, int searches) {
        List<String> gaps = new ArrayList<>();
        List<Fault> missing = new ArrayList<>(planned);
        history.all(Event.InjectedFault.class)
                .filter(Event.InjectedFault::struck)
                .forEach(strike -> missing.remove(strike.fault()));
        missing.forEach(fault -> gaps.add(fault + " did not strike"));
        long accepted = history.accepted().count();
        if (accepted < writes) {
            gaps.add(accepted + " writes were accepted, of the " + writes + " needed");
        }
        for (Request.Route route : Request.Route.values()) {
            if (history.accepted().noneMatch(sent -> sent.route() == route)) {
                gaps.add("No write was accepted by " + route);
            }
        }
        if (history.accepted().noneMatch(sent -> sent.ack() == Event.Ack.SETTLED)) {
            gaps.add("No receipt had an outcome");
        }
        if (history.searchesWithHits().allMatch(search -> search.whole() == null)) {
            gaps.add("No search found a whole document");
        }
        long searchesWithHits = history.searchesWithHits().count();
        if (searchesWithHits < searches) {
            gaps.add(searchesWithHits + " searches had hits, of the " + searches + " needed");
        }
        return gaps.stream().map(gap -> new Violation(Rule.UNPROVEN, gap)).toList();
    }

    private static void checkSwitch(Judgement judgement, History history, Event.Switched switched) {
        history.all(Event.Searched.class)
                .filter(search -> search.began() > switched.ended() && search.generation() != switched.generation())
                .forEach(search -> judgement.broke(
                        Rule.STALE_PASSAGE,
                        "The search that began at " + search.began() + " read generation " + search.generation()
                                + " after the switch"));
    }
}
