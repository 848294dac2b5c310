package dev.lastro.consumer;

import dev.lastro.consumer.background.LetterRetryJob;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.indexing.CatalogSettings;
import dev.lastro.consumer.indexing.Indexer;
import dev.lastro.consumer.lane.DeliveryBuffer;
import dev.lastro.consumer.settings.WorkerSettings;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The beans of the worker role. It also needs those of {@code RuntimeConfiguration}. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties({WorkerSettings.class, CatalogSettings.class})
@ComponentScan(basePackageClasses = {DatabaseGate.class, Indexer.class, DeliveryBuffer.class, LetterRetryJob.class})
@Import({Worker.class, Heartbeat.class})
public class WorkerConfiguration {}
