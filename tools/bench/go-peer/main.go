// The benchmark's peer: one controller-runtime cache for each context of a kubeconfig, with its default settings.
// It judges nothing until it is asked, and then calls a top-level object ready if all pods below it are.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"os"
	"slices"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

var (
	kubeconfig = flag.String("contexts-of", "", "a kubeconfig, each of whose contexts is a cluster")
	strip      = flag.Bool("strip", false, "drop managedFields, and what readiness does not need of pods")
)

type cluster struct {
	name   string
	stores []toolscache.Store
}

// The arguments are the kinds to cache, as Kind.group.
func main() {
	flag.Parse()
	ctrllog.SetLogger(logr.Discard())
	clusters, err := followAll(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	// Node's IPC channel carries lines of JSON. It closes when the benchmark ends.
	channel := os.NewFile(3, "ipc")
	for questions := json.NewDecoder(channel); questions.Decode(new(string)) == nil; {
		verdicts := [][2]any{}
		for _, cluster := range clusters {
			for top, ready := range cluster.verdicts() {
				verdicts = append(verdicts, [2]any{cluster.name + "/" + top.GetName(), ready})
			}
		}
		if err := json.NewEncoder(channel).Encode(map[string]any{"verdicts": verdicts}); err != nil {
			log.Fatal(err)
		}
	}
}

// followAll returns once every cache is in sync.
func followAll(ctx context.Context) ([]*cluster, error) {
	file, err := clientcmd.LoadFromFile(*kubeconfig)
	if err != nil {
		return nil, err
	}
	var clusters []*cluster
	var syncing errgroup.Group
	// Where the server cannot stream a list, client-go asks for it in one piece. Twenty of those at once would
	// set the peak, whatever the cache keeps.
	syncing.SetLimit(2)
	for name := range file.Contexts {
		config, err := clientcmd.NewNonInteractiveClientConfig(*file, name, nil, nil).ClientConfig()
		if err != nil {
			return nil, err
		}
		// As controller-runtime's own loader has it.
		config.QPS = -1
		// client-go would share one connection among contexts with equal TLS settings, which real clusters cannot.
		config.Dial = (&net.Dialer{}).DialContext
		followed := &cluster{name: name}
		clusters = append(clusters, followed)
		syncing.Go(func() error { return followed.follow(ctx, config) })
	}
	return clusters, syncing.Wait()
}

func (c *cluster) follow(ctx context.Context, config *rest.Config) error {
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return err
	}
	mapper, err := apiutil.NewDynamicRESTMapper(config, httpClient)
	if err != nil {
		return err
	}
	options := cache.Options{HTTPClient: httpClient, Mapper: mapper, ByObject: map[client.Object]cache.ByObject{
		&corev1.Event{}: {Field: fields.OneTermEqualSelector("type", corev1.EventTypeWarning)},
	}}
	if *strip {
		options.DefaultTransform = cache.TransformStripManagedFields()
		options.ByObject[&corev1.Pod{}] = cache.ByObject{Transform: stripPod}
	}
	informers, err := cache.New(config, options)
	if err != nil {
		return err
	}
	for _, kind := range flag.Args() {
		mapping, err := mapper.RESTMapping(schema.ParseGroupKind(kind))
		if err != nil {
			return err
		}
		informer, err := informers.GetInformer(ctx, emptyObject(mapping.GroupVersionKind))
		if err != nil {
			return fmt.Errorf("%s: %w", kind, err)
		}
		c.stores = append(c.stores, informer.(toolscache.SharedInformer).GetStore())
	}
	go func() { log.Fatal(informers.Start(ctx)) }()
	if !informers.WaitForCacheSync(ctx) {
		return errors.New("the cache did not sync")
	}
	return nil
}

// emptyObject is typed for Kubernetes' own kinds, which controller-runtime then reads as protobuf.
func emptyObject(kind schema.GroupVersionKind) client.Object {
	if typed, err := scheme.Scheme.New(kind); err == nil {
		return typed.(client.Object)
	}
	custom := &unstructured.Unstructured{}
	custom.SetGroupVersionKind(kind)
	return custom
}

// stripPod keeps a pod's metadata, placement, images, resources and status.
func stripPod(object any) (any, error) {
	pod, ok := object.(*corev1.Pod)
	if !ok {
		return object, nil
	}
	pod.ManagedFields = nil
	pod.Spec.Volumes = nil
	for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for at, container := range containers {
			containers[at] = corev1.Container{Name: container.Name, Image: container.Image, Resources: container.Resources}
		}
	}
	return pod, nil
}

// verdicts reads the stores themselves, since the cache's List would copy every object.
func (c *cluster) verdicts() map[metav1.Object]bool {
	byUID := map[types.UID]metav1.Object{}
	for _, store := range c.stores {
		for _, item := range store.List() {
			object := item.(metav1.Object)
			byUID[object.GetUID()] = object
		}
	}
	ownerOf := func(object metav1.Object) metav1.Object {
		if owners := object.GetOwnerReferences(); len(owners) > 0 {
			return byUID[owners[0].UID]
		}
		return nil
	}
	tops := map[metav1.Object]metav1.Object{}
	verdicts := map[metav1.Object]bool{}
	for _, object := range byUID {
		pod, ok := object.(*corev1.Pod)
		if !ok {
			continue
		}
		owner := ownerOf(pod)
		if tops[owner] == nil {
			for above := owner; above != nil; above = ownerOf(above) {
				tops[owner] = above
			}
		}
		ready, seen := verdicts[tops[owner]]
		verdicts[tops[owner]] = (ready || !seen) && isReady(pod)
	}
	return verdicts
}

func isReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
		return condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue
	})
}
