import dev.lastro.client.CollectionClient;
import dev.lastro.client.LastroClient;
import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import java.time.Duration;
import java.util.List;

/** The tutorial's service: it writes two articles, searches them as two readers, and asks a question. */
public final class HelpDesk {

    private HelpDesk() {}

    public static void main(String[] args) {
        try (LastroClient lastro = LastroClient.builder(System.getenv("LASTRO_URL"), System.getenv("LASTRO_KEY"))
                .build()) {
            CollectionClient articles = lastro.collection("default");
            write(articles);
            search(articles, "customers");
            search(articles, "staff");
            ask(articles);
        }
    }

    private static void write(CollectionClient articles) {
        List<WriteRequest> writes = List.of(
                WriteRequest.upsert("returns")
                        .version(1)
                        .text("You can return an item within 30 days for a full refund.")
                        .build(),
                WriteRequest.upsert("late-returns")
                        .version(1)
                        .groups(List.of("staff"))
                        .text("A manager may approve a refund after the deadline.")
                        .build());
        for (Receipt receipt : articles.writeAll(writes, WriteOptions.waiting(Duration.ofSeconds(60)))) {
            System.out.println(receipt.id() + ": " + receipt.outcome().label());
        }
    }

    private static void search(CollectionClient articles, String group) {
        SearchRequest request =
                SearchRequest.builder("money back").groups(List.of(group)).build();
        List<String> found = articles.search(request).hits().stream()
                .map(Hit::documentId)
                .sorted()
                .toList();
        System.out.println(group + " find " + found);
    }

    private static void ask(CollectionClient articles) {
        AnswerReply reply = articles.ask("How many days do I have to return an item?");
        System.out.println(reply.status().label() + ": " + (reply.answer() != null ? reply.answer() : reply.message()));
        for (AnswerReply.Source source : reply.evidence()) {
            System.out.println("[" + source.number() + "] " + source.hit().text());
        }
    }
}
