package dev.lastro.testing.provider;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * An OpenAI-compatible provider of embeddings, chat and reranking on loopback. It takes any key and model name, and
 * counts a word as a token. Its switches add up, and hold until {@link #heal()}.
 */
public final class MockProvider implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int BACKLOG = 256;

    static {
        // Otherwise each reply waits 40 ms for a delayed TCP acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private record Running(HttpServer server, ExecutorService threads) {}

    private final Responder responder = new Responder();
    private @Nullable Running running;
    private int port;

    private MockProvider(int port) {
        this.port = port;
    }

    public static MockProvider start() {
        return start(0);
    }

    static MockProvider start(int port) {
        MockProvider provider = new MockProvider(port);
        provider.restart();
        return provider;
    }

    public synchronized String url() {
        return "http://" + LOOPBACK.getHostName() + ":" + port + "/v1";
    }

    /** Breaks the open connections and refuses new ones. */
    public synchronized void stop() {
        if (running != null) {
            running.server().stop(0);
            running.threads().shutdownNow();
            running = null;
        }
    }

    /** Listens again on the same port, with the same switches and record of calls. */
    public synchronized void restart() {
        stop();
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, port), BACKLOG);
            ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
            server.createContext(Responder.EMBEDDINGS, responder);
            server.createContext(Responder.CHAT, responder);
            server.createContext(Responder.RERANK, responder);
            server.setExecutor(threads);
            server.start();
            port = server.getAddress().getPort();
            running = new Running(server, threads);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** 64 at first. Like llama.cpp, the provider ignores the dimensions that a request asks for. */
    public void dimensions(int dimensions) {
        responder.dimensions = dimensions;
    }

    /** In place of the bag of words. */
    public void embedBy(Function<String, float[]> model) {
        responder.embedder = model;
    }

    /** The chat model refuses everything at first. Healing does not change it. */
    public void chatBy(Function<Call, ChatReply> reply) {
        responder.chat = reply;
    }

    /** Every passage scores zero at first. Healing does not change it. */
    public void rerankBy(ToDoubleFunction<String> passageScore) {
        responder.ranking = new Ranking(passageScore);
    }

    public void delay(Duration delay) {
        responder.faults.delay = delay;
    }

    /** Holds every request until {@link #release()} or {@link #heal()}. */
    public void hang() {
        hangOn("");
    }

    /** Holds each request that has the marker in any of its inputs. */
    public synchronized void hangOn(String marker) {
        responder.faults.hangMarker = marker;
        if (responder.faults.hang.getCount() == 0) {
            responder.faults.hang = new CountDownLatch(1);
        }
    }

    /** Holds each streamed reply before the word that has the marker, until {@link #heal()}. */
    public void pauseStreamsAt(String marker) {
        responder.faults.pauseAt = marker;
    }

    /** How many streamed replies their clients have hung up on. */
    public int abandonedStreams() {
        return responder.abandonedStreams.get();
    }

    public synchronized void release() {
        release(responder.faults);
    }

    public void failAll(ProviderFault failure) {
        failInputsContaining("", failure);
    }

    /** Fails each request that has the marker in any of its inputs. */
    public void failInputsContaining(String marker, ProviderFault failure) {
        responder.faults.failuresByMarker.put(marker, failure);
    }

    /** Answers 500 to this share of the requests. */
    public void failAtRandom(double share, long seed) {
        Random random = new Random(seed);
        responder.faults.unlucky = () -> random.nextDouble() < share;
    }

    /** Answers 429 to a request that finds this many unanswered. */
    public void limitCallsAtOnce(int calls) {
        responder.faults.maxCalls = calls;
    }

    public void limitInputsPerRequest(int inputs) {
        responder.faults.maxInputs = inputs;
    }

    public void limitTokensPerRequest(int words) {
        responder.faults.maxTokens = words;
    }

    public synchronized void mangle(MalformedReply mangling) {
        responder.faults.stall.countDown();
        responder.faults.stall = new CountDownLatch(1);
        responder.faults.mangling = mangling;
    }

    /** Gives unrelated vectors under the same name and dimensions. */
    public void actAsAnotherModel() {
        responder.faults.anotherModel = true;
    }

    /** As Text Embeddings Inference does, which takes the passages to rerank as {@code texts}. */
    public void refuseDocumentsField() {
        responder.faults.refusesDocuments = true;
    }

    /** Turns every switch but the dimensions off, and releases the held requests. A stopped provider stays stopped. */
    public synchronized void heal() {
        Faults old = responder.faults;
        old.pause.countDown();
        responder.faults = new Faults();
        release(old);
    }

    /** The vector that the provider gives a text at present. It is not of unit length. */
    public float[] vectorOf(String text) {
        return responder.model().apply(text);
    }

    /** In order of arrival, unanswered ones included. */
    public List<Call> calls() {
        return responder.log.calls();
    }

    /** The inputs of all the calls, whatever their status. */
    public List<String> inputs() {
        return calls().stream().flatMap(call -> call.inputs().stream()).toList();
    }

    public int inFlight() {
        return responder.log.inFlight();
    }

    public void forgetCalls() {
        responder.log.forget();
    }

    @Override
    public void close() {
        stop();
    }

    private static void release(Faults faults) {
        faults.hang.countDown();
        faults.stall.countDown();
    }
}
