id: autumn
name: Autumn Open
variant: extinction
entries_close: 2099-12-31
