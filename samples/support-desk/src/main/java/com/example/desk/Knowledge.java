package com.example.desk;

import dev.lastro.client.AnswerListener;
import dev.lastro.client.CollectionClient;
import dev.lastro.client.LastroClient;
import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.AnswerRequest;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.producer.Deletion;
import dev.lastro.producer.Document;
import dev.lastro.producer.LastroOutbox;
import dev.lastro.producer.OutcomeEvent;
import dev.lastro.producer.OutcomeListener;
import java.util.List;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Keeps Lastro in step with the articles, and asks it. */
@Service
class Knowledge implements OutcomeListener {

    private final Articles articles;
    private final LastroOutbox outbox;
    private final CollectionClient index;

    Knowledge(Articles articles, LastroOutbox outbox, LastroClient lastro) {
        this.articles = articles;
        this.outbox = outbox;
        this.index = lastro.collection("default");
    }

    @Transactional
    public void save(String id, String title, String text) {
        Article article = articles.findLockedById(id).orElseGet(Article::new);
        article.id = id;
        article.title = title;
        article.text = text;
        article.badge = "queued";
        article.writeId = outbox.upsert(
                        Document.builder(id).title(title).text(text).build())
                .writeId();
        articles.save(article);
    }

    @Transactional
    public void delete(String id) {
        articles.findLockedById(id).ifPresent(article -> {
            outbox.delete(Deletion.of(id));
            articles.delete(article);
        });
    }

    @Override
    public void onOutcome(OutcomeEvent event) {
        articles.setBadge(event.writeId(), event.outcome() == OutcomeEvent.Result.FAILED ? "failed" : "indexed");
    }

    public List<Hit> search(String query) {
        return index.search(SearchRequest.builder(query).minRelevance(0.3).build())
                .hits();
    }

    public AnswerReply ask(String question, AnswerListener eachClaim) {
        return index.ask(AnswerRequest.builder(question).build(), eachClaim);
    }
}
