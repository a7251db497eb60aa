model_list:
  - model_name: "*"
    litellm_params:
      model: os.environ/MODEL
      api_base: os.environ/API_BASE
      use_chat_completions_api: os.environ/USE_CHAT
      api_key: os.environ/OCX_UPSTREAM_KEY
router_settings:
  num_retries: 0  # Retries are allowed, but their pauses make a run slow.
  disable_cooldowns: true  # The suite makes the provider fail all the time.
general_settings:
  master_key: os.environ/OCX_CLIENT_KEY
