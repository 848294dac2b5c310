package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.BundledData;
import dev.lastro.bench.corpus.DataFolder;
import dev.lastro.bench.corpus.JudgedQuery;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Parallel;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.model.AnswerReply;
import dev.lastro.testing.provider.ChatReply;
import dev.lastro.testing.provider.MockProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Which questions reach a chat model, in small corpora and large, bare and inside an e-mail. */
final class EvidenceBenchmark {

    private static final int QUESTIONS = 200;
    private static final int FEW_ARTICLES = 7;
    private static final int SMALL_CORPORA = 6;

    private static final List<String> ENGLISH_MAILS = List.of(
            "Hi team,\n\nI hope you are all doing well. %s\n\nThanks in advance,\nA customer",
            "Good morning! Sorry to bother you again, I looked around the site and got a bit lost. %s Any pointer would be appreciated.\n\nKind regards\nPurchasing",
            "hello, my manager asked me to check something before Friday's meeting\n%s\nthx",
            "To whom it may concern:\n\n%s\n\nI look forward to your reply.\n\n--\nThis message is confidential and meant only for its addressee.");

    private static final List<String> PORTUGUESE_MAILS = List.of(
            "Olá, pessoal, tudo bem?\n\nFiquei com uma dúvida. %s\n\nDesde já agradeço,\nUma aluna",
            "Prezados, boa tarde. Procurei no site e não encontrei. %s Aguardo retorno.\n\nAtenciosamente\nSecretaria");

    private final BenchStack stack;
    private final MockProvider chat;
    private final DataFolder data;

    private EvidenceBenchmark(BenchStack stack, MockProvider chat, DataFolder data) {
        this.stack = stack;
        this.chat = chat;
        this.data = data;
    }

    static void run(BenchOptions setting) {
        try (MockProvider chat = MockProvider.start();
                BenchStack stack = new BenchStack(answeringAt(chat.url()))) {
            chat.chatBy(call -> ChatReply.saying("NO_ANSWER"));
            for (String model : List.of("multilingual", "reranker")) {
                Waiting.until(
                        model,
                        Duration.ofMinutes(20),
                        () -> stack.api().client().admin().doctor(Duration.ofMinutes(2)).findings().stream()
                                .filter(finding -> finding.check().equals("model " + model))
                                .anyMatch(finding -> finding.detail().startsWith("It answers")));
            }
            EvidenceBenchmark benchmark = new EvidenceBenchmark(stack, chat, setting.data());
            benchmark.atAHelpDesk("hotel", ENGLISH_MAILS);
            benchmark.atAHelpDesk("vet", ENGLISH_MAILS);
            benchmark.atAHelpDesk("gym", ENGLISH_MAILS);
            benchmark.atAHelpDesk("laundry", PORTUGUESE_MAILS);
            benchmark.atAHelpDesk("internet provider", PORTUGUESE_MAILS);
            benchmark.atAHelpDesk("driving school", PORTUGUESE_MAILS);
            benchmark.inSmallCorpora("xquad-en", "scifact", ENGLISH_MAILS);
            benchmark.inSmallCorpora("faquad", "pira", PORTUGUESE_MAILS);
            benchmark.inWhole("xquad-en", "minilm", "xquad-en", "scifact", ENGLISH_MAILS);
            benchmark.inWhole("faquad", "minilm", "faquad", "pira", PORTUGUESE_MAILS);
            benchmark.inWhole("xquad-en", "multilingual", "xquad-de-en", "scifact", ENGLISH_MAILS);
            benchmark.inWhole("xquad-en", "multilingual", "xquad-de-en", "pira", ENGLISH_MAILS);
            benchmark.inWhole("squad2", "minilm", "squad2", "scifact", ENGLISH_MAILS);
            benchmark.inWhole("scifact", "minilm", "scifact", "xquad-en", ENGLISH_MAILS);
        }
    }

    private static Map<String, String> answeringAt(String url) {
        return Map.of(
                "lastro.models.chat.type",
                "openai-chat",
                "lastro.models.chat.url",
                url,
                "lastro.models.chat.model",
                "chat",
                "lastro.answers.model",
                "chat",
                "lastro.answers.verifier",
                "none",
                "lastro.search.rerank-timeout",
                "10s",
                "lastro.answers.cache.ttl",
                "0");
    }

    private void atAHelpDesk(String desk, List<String> mails) {
        Map<String, List<String[]>> rows = BundledData.lines("help-desks.tsv").stream()
                .map(line -> line.split("\t", -1))
                .filter(row -> row[0].equals(desk))
                .collect(Collectors.groupingBy(row -> row[1]));
        Function<String, List<JudgedQuery>> questions = kind -> requireNonNull(rows.get(kind)).stream()
                .map(row -> new JudgedQuery("", row[2], "", List.of()))
                .toList();
        LastroCollection lastro = stack.collection("minilm");
        lastro.add(requireNonNull(rows.get("article")).stream()
                .map(row -> new Text(row[2], row[2], row[3]))
                .toList());
        Shares shares = new Shares();
        shares.add(lastro, questions.apply("on"), questions.apply("off"), mails);
        Report.heading("The %s's seven articles, asked as customers write, with minilm", desk);
        shares.report();
    }

    private List<JudgedQuery> questionsOf(String set) {
        return shuffled(set.equals("pira") ? data.pira() : data.queries(set));
    }

    private void inSmallCorpora(String corpus, String other, List<String> mails) {
        List<Text> paragraphs = shuffled(data.corpus(corpus));
        List<JudgedQuery> offTopic = questionsOf(other);
        Shares shares = new Shares();
        for (List<Text> articles : Parallel.batches(paragraphs, FEW_ARTICLES).subList(0, SMALL_CORPORA)) {
            LastroCollection lastro = stack.collection("minilm");
            lastro.add(articles);
            Set<String> ids = articles.stream().map(Text::id).collect(Collectors.toSet());
            List<JudgedQuery> own = data.queries(corpus).stream()
                    .filter(query -> ids.contains(query.document()))
                    .toList();
            shares.add(lastro, own, offTopic.subList(0, own.size()), mails);
            Collections.rotate(offTopic, -own.size());
        }
        Report.heading(
                "%d corpora of %d paragraphs of %s, with minilm; %s is off topic",
                SMALL_CORPORA, FEW_ARTICLES, corpus, other);
        shares.report();
    }

    private void inWhole(String corpus, String model, String own, String offTopic, List<String> mails) {
        LastroCollection lastro = stack.collection(model);
        lastro.add(data.corpus(corpus));
        Shares shares = new Shares();
        shares.add(
                lastro,
                questionsOf(own).subList(0, QUESTIONS),
                questionsOf(offTopic).subList(0, QUESTIONS),
                mails);
        Report.heading("%d questions of %s over %s, with %s; %s is off topic", QUESTIONS, own, corpus, model, offTopic);
        shares.report();
    }

    /** Two words that have no closing mark get one if the message goes on in the same line. */
    private static String wrapped(String wrapping, String question) {
        boolean runsOn = wrapping.contains("%s ") && Character.isLetterOrDigit(question.charAt(question.length() - 1));
        return wrapping.formatted(runsOn ? question + "." : question);
    }

    private static <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, new Random(1));
        return copy;
    }

    private final class Shares {
        private final Sample bare = new Sample();
        private final Sample mailed = new Sample();
        private final Sample offBare = new Sample();
        private final Sample offMailed = new Sample();

        void add(LastroCollection lastro, List<JudgedQuery> own, List<JudgedQuery> offTopic, List<String> mails) {
            ask(lastro, own, List.of("%s"), bare);
            ask(lastro, own, mails, mailed);
            ask(lastro, offTopic, List.of("%s"), offBare);
            ask(lastro, offTopic, mails, offMailed);
        }

        void report() {
            Report.figure("On topic, reach the model", bare.mean(), Goal.atLeast(0.98));
            Report.figure("The same in an e-mail", mailed.mean(), Goal.atLeast(0.98));
            Report.figure("Off topic, do not", 1 - offBare.mean(), Goal.atLeast(0.85));
            Report.figure("The same in an e-mail", 1 - offMailed.mean(), Goal.atLeast(0.85));
        }

        private void ask(LastroCollection lastro, List<JudgedQuery> questions, List<String> wrappings, Sample reached) {
            for (int i = 0; i < questions.size(); i++) {
                chat.forgetCalls();
                AnswerReply reply = lastro.ask(wrapped(
                        wrappings.get(i % wrappings.size()), questions.get(i).text()));
                if (!reply.degraded().isEmpty()) {
                    throw new IllegalStateException("A search did without " + reply.degraded());
                }
                reached.add(chat.calls().isEmpty() ? 0 : 1);
            }
        }
    }
}
