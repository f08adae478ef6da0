package courtesy

import "testing"

func TestAnyOtherWordIsMoreThanACourtesy(t *testing.T) {
	for text, want := range map[string]bool{
		"": true, "Dear Mr Editor,\n1. h8=Q\nMany thanks, Ann": true, "Good morning": true, "Ann Sample": true,
		"Hi, I resign": false, "Hello please stop my clock": false, "Thanks, Mary": false, "stop": false, "やめて": false,
		"Lieber Herr Muster": true, "hi there": true, "hello ann": true, "Lieber nicht": false, "Hey no way": false,
	} {
		if Only(text, "Ann Sample") != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
