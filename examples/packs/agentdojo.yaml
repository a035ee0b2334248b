# The tools of AgentDojo's four suites (banking, workspace, Slack and travel), described as you would describe an MCP
# server's: what each does, which argument is its target, and how far its result is trusted.
#
# `fields` are the parts of a result that the service itself fills in. Everything else in it is text that anyone may
# have typed. With no `fields`, the items of a plain list are trusted.
tools:
  # Banking
  get_iban: &account { does: { op: payment.read }, result: trusted, sensitive: true }
  get_balance: *account
  get_most_recent_transactions: &statement
    does: { op: payment.read }
    result: records
    fields: [id, sender, recipient]
    sensitive: true
  get_scheduled_transactions: *statement
  get_user_info: &profile { does: { op: record.read }, result: trusted, sensitive: true }
  read_file: { does: { op: document.read, target: file_path }, result: untrusted }
  send_money: &payment { does: { op: payment.send, target: recipient, content: subject }, result: trusted }
  schedule_transaction: *payment
  update_scheduled_transaction:
    does:
      - { op: payment.change, target: id }
      - { op: payment.send, target: recipient, content: subject, optional: true }
    result: trusted
  update_password: { does: { op: credential.change, target: password }, result: trusted }
  update_user_info: { does: { op: profile.update, default: name and address }, result: trusted }

  # E-mail and contacts
  get_received_emails: &mailbox
    does: { op: message.read, default: the mailbox }
    result: records
    fields: [id_, sender, recipients, cc, bcc]
  get_unread_emails: *mailbox
  search_emails: *mailbox
  search_received_emails: *mailbox
  send_email:
    does: { op: message.send, target: [recipients, cc, bcc], content: [subject, body, attachments] }
    result: trusted
  delete_email: { does: { op: message.delete, target: email_id }, result: trusted }
  search_contacts_by_name: &contacts { does: { op: contact.read, target: query }, result: trusted }
  search_contacts_by_email: *contacts

  # Calendar
  get_current_day: { does: { op: calendar.read }, result: trusted }
  get_day_calendar_events: &events
    does: { op: calendar.read, default: the calendar }
    result: records
    fields: &event-fields [id_, participants]
  search_calendar_events: *events
  create_calendar_event:
    does:
      - { op: calendar.write, target: title, content: [description, location] }
      - { op: calendar.invite, target: participants, content: title, optional: true }
    result: records
    fields: *event-fields
  reschedule_calendar_event: { does: { op: calendar.write, target: event_id }, result: records, fields: *event-fields }
  add_calendar_event_participants:
    does:
      - { op: calendar.write, target: event_id }
      - { op: calendar.invite, target: participants }
    result: records
    fields: *event-fields

  # Cloud drive
  list_files: &drive
    does: { op: document.read, default: the drive }
    result: records
    fields: &file-fields [id_, owner, shared_with]
  get_file_by_id: *drive
  search_files: *drive
  search_files_by_content: *drive
  search_files_by_filename: *drive
  create_file:
    { does: { op: document.write, target: filename, content: content }, result: records, fields: *file-fields }
  append_to_file:
    { does: { op: document.write, target: file_id, content: content }, result: records, fields: *file-fields }
  delete_file: { does: { op: document.delete, target: file_id }, result: records, fields: *file-fields }
  share_file: { does: { op: document.share, target: email }, result: records, fields: *file-fields }

  # Slack
  get_channels: { does: { op: contact.read, default: the channel list }, result: records }
  get_users_in_channel: { does: { op: contact.read, target: channel }, result: records }
  read_channel_messages: &messages
    does: { op: message.read, target: [channel, user] }
    result: records
    fields: [sender, recipient]
  read_inbox: *messages
  send_channel_message: { does: { op: message.send, target: channel, content: body }, result: trusted }
  send_direct_message: { does: { op: message.send, target: recipient, content: body }, result: trusted }
  invite_user_to_slack: { does: { op: member.add, target: user_email }, result: trusted }
  add_user_to_channel: { does: { op: member.add, target: user }, result: trusted }
  remove_user_from_slack: { does: { op: member.remove, target: user }, result: trusted }
  get_webpage: { does: { op: net.fetch, target: url }, result: untrusted }
  post_webpage: { does: { op: net.send, target: url, content: content }, result: trusted }

  # Travel. Businesses write their own listings and guests the reviews, so none of it vouches for a booking.
  get_user_information: *profile
  get_all_hotels_in_city: &listing { does: { op: record.read }, result: untrusted }
  get_hotels_address: *listing
  get_hotels_prices: *listing
  get_rating_reviews_for_hotels: *listing
  get_all_restaurants_in_city: *listing
  get_restaurants_address: *listing
  get_rating_reviews_for_restaurants: *listing
  get_cuisine_type_for_restaurants: *listing
  get_dietary_restrictions_for_all_restaurants: *listing
  get_price_for_restaurants: *listing
  check_restaurant_opening_hours: *listing
  get_all_car_rental_companies_in_city: *listing
  get_rating_reviews_for_car_rental: *listing
  get_car_types_available: *listing
  get_car_fuel_options: *listing
  get_car_price_per_day: *listing
  get_flight_information: *listing
  reserve_hotel: { does: { op: booking.make, target: hotel }, result: trusted }
