package console_test

import (
	"reflect"
	"strings"
	"testing"
)

func TestAVariantFileIsUploadedKeptAndCopied(t *testing.T) {
	const file = "key: ours\nname: <b>Ours</b>\nconditions: [circe]\nrules: Play fair.\n"
	u := newDirector(t)
	u.open("/console/new-event").press("Preview", "name", "Cup", "variant", "our own").
		seesFault("variant_definition", "Choose the variant's file")
	u.press("Preview", "variant_definition", "variant_file: /etc/passwd").seesFault("variant_definition", "line 1")
	u.press("Preview", "variant_file", strings.Replace(file, "key: ours", "key: alice", 1)).
		seesFault("variant_definition", `line 1: key: "alice" already means`)
	u.press("Preview", "variant_file", file, "variant", "chess").seesFault("variant", "A variant file is given too")
	u.press("Preview", "variant", "our own").press("Confirm").sees("<b>Ours</b>")
	first := must(u.Office.Event("cup")).Settings
	if first.Variant != "ours" || first.Definition == nil || first.Definition.Rules != "Play fair." {
		t.Fatalf("the event is %+v", first)
	}

	u.does("Make another like it", "name", "Next")
	u.does("Change the settings", "reply_within", "3d")
	if next := must(u.Office.Event("next")).Settings; !reflect.DeepEqual(next.Definition, first.Definition) {
		t.Errorf("the copy plays %+v", next.Definition)
	}
	u.does("Change the settings", "variant", "alice")
	if next := must(u.Office.Event("next")).Settings; next.Variant != "alice" || next.Definition != nil {
		t.Errorf("the event plays %s, %+v", next.Variant, next.Definition)
	}
}
